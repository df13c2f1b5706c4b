//! Watches whether the desktop is light or dark. winit cannot tell on X11 or Wayland, so this asks the desktop portal.

use futures_lite::{StreamExt, future};
use zbus::zvariant::{OwnedValue, Value};
use zbus::{Connection, Proxy};

const SETTING: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");
const PREFERS_DARK: u32 = 1;

/// Calls `tell`, on a thread of its own, with whether it is dark, now and at each change. With no portal it is never called.
pub fn watch(tell: impl Fn(bool) + Send + 'static) {
    std::thread::spawn(move || {
        let _there_is_no_session_bus = future::block_on(listen(tell));
    });
}

async fn listen(tell: impl Fn(bool)) -> zbus::Result<()> {
    let bus = Connection::session().await?;
    let path = "/org/freedesktop/portal/desktop";
    let portal = Proxy::new(&bus, "org.freedesktop.portal.Desktop", path, "org.freedesktop.portal.Settings").await?;
    // This comes first, so that no change falls between the reading and the watching.
    let mut changes = portal.receive_signal_with_args("SettingChanged", &[(0, SETTING.0), (1, SETTING.1)]).await?;
    // Portals older than 2023 have only the second.
    for method in ["ReadOne", "Read"] {
        if let Ok(scheme) = portal.call::<_, _, OwnedValue>(method, &SETTING).await {
            tell(is_dark(&scheme));
            break;
        }
    }
    while let Some(change) = changes.next().await {
        if let Ok((_, _, scheme)) = change.body().deserialize::<(String, String, OwnedValue)>() {
            tell(is_dark(&scheme));
        }
    }
    Ok(())
}

/// GNOME's light mode is "no preference".
fn is_dark(scheme: &Value) -> bool {
    match scheme {
        Value::Value(wrapped) => is_dark(wrapped),
        scheme => *scheme == Value::U32(PREFERS_DARK),
    }
}
