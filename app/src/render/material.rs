//! A material is an effect file and the values that it takes. Each value is named once, in Rust, and the shaders get
//! a declaration of the same name.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec4};

use crate::gl::Texture;

/// In floats.
pub const MAX_PARAMETERS: usize = 56;
pub const MAX_INSTANCE_VALUES: usize = 10;
pub const MAX_TEXTURES: usize = 3;

pub trait Material<'a> {
    fn effect() -> &'static Effect;

    fn write(&self, values: &mut Values<'a>);
}

/// The source of a material's shaders.
pub struct Effect {
    /// The text of each file, after its name. The last is the material's own, and the others are parts that it shares.
    pub files: &'static [(&'static str, &'static str)],
    /// Each a GLSL type and a name.
    pub parameters: &'static [(&'static str, &'static str)],
    pub instance: &'static [(&'static str, &'static str)],
    pub textures: &'static [&'static str],
}

/// A material's values, as the shaders want them.
#[derive(Default)]
pub struct Values<'a> {
    pub parameters: ArrayVec<f32, MAX_PARAMETERS>,
    pub instance: ArrayVec<[f32; 4], MAX_INSTANCE_VALUES>,
    pub textures: ArrayVec<&'a Texture, MAX_TEXTURES>,
}

pub trait Value: Copy {
    const GLSL: &'static str;
    const FLOATS: usize;

    fn padded(self) -> [f32; 4];
}

impl Values<'_> {
    /// Follows the `std140` layout.
    pub fn parameter<V: Value>(&mut self, value: V) {
        while !self.parameters.len().is_multiple_of(V::FLOATS.next_power_of_two()) {
            self.parameters.push(0.0);
        }
        self.parameters.extend(value.padded().into_iter().take(V::FLOATS));
    }
}

macro_rules! values {
    ($($type:ty, $glsl:literal, $floats:literal, $padded:expr;)*) => {$(
        impl Value for $type {
            const GLSL: &'static str = $glsl;
            const FLOATS: usize = $floats;

            fn padded(self) -> [f32; 4] {
                $padded(self)
            }
        }
    )*};
}

values! {
    f32, "float", 1, |x| [x, 0.0, 0.0, 0.0];
    Vec2, "vec2", 2, |Vec2 { x, y }| [x, y, 0.0, 0.0];
    Vec3, "vec3", 3, |Vec3 { x, y, z }| [x, y, z, 0.0];
    Vec4, "vec4", 4, Vec4::into;
}

/// Declares a material. Both shaders can read its `parameters`. The vertex shader alone gets its `instance` values, and
/// nodes that differ only in those are drawn together. The fragment shader gets its `textures`.
macro_rules! material {
    (
        $(#[$about:meta])*
        $visibility:vis struct $name:ident $(<$life:lifetime>)? from $($file:literal),+ {
            $(parameters { $($(#[$parameter_about:meta])* $parameter:ident: $parameter_type:ty,)+ })?
            $(instance { $($(#[$value_about:meta])* $value:ident: $value_type:ty,)+ })?
            $(textures { $($(#[$texture_about:meta])* $texture:ident: $texture_type:ty,)+ })?
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy)]
        $visibility struct $name $(<$life>)? {
            $($($(#[$parameter_about])* pub $parameter: $parameter_type,)+)?
            $($($(#[$value_about])* pub $value: $value_type,)+)?
            $($($(#[$texture_about])* pub $texture: $texture_type,)+)?
        }

        impl<'scene, $($life: 'scene)?> $crate::render::Material<'scene> for $name $(<$life>)? {
            fn effect() -> &'static $crate::render::Effect {
                static EFFECT: $crate::render::Effect = $crate::render::Effect {
                    files: &[$(($file, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/effects/", $file)))),+],
                    parameters: &[$($((<$parameter_type as $crate::render::Value>::GLSL, stringify!($parameter))),+)?],
                    instance: &[$($((<$value_type as $crate::render::Value>::GLSL, stringify!($value))),+)?],
                    textures: &[$($(stringify!($texture)),+)?],
                };
                &EFFECT
            }

            fn write(&self, values: &mut $crate::render::Values<'scene>) {
                $($(values.parameter(self.$parameter);)+)?
                $($(values.instance.push($crate::render::Value::padded(self.$value));)+)?
                $($(values.textures.push(self.$texture);)+)?
            }
        }
    };
}
pub(crate) use material;

material! {
    /// A whole texture over the whole picture. Like a veil, it is at the front of the depth range that it is given.
    pub struct Picture<'a> from "picture.fx" {
        parameters { opacity: f32, }
        textures { picture: &'a Texture, }
    }
}

material! {
    /// One colour over the whole picture.
    pub struct Veil from "veil.fx" {
        parameters { tint: Vec3, opacity: f32, }
    }
}
