//! Effect files: both shaders and the blend, depth and cull state of one look.
//!
//! A file starts with `blend`, `depth` and `cull` lines. The sections `[both]`, `[vertex]` and `[fragment]` follow.
//! A part that several share has any of the same sections, and no states.

use octavo_geometry::Surface;
use three_d::core::{Blend, BlendEquationType, BlendMultiplierType, Cull, DepthTest, Program, RenderStates, WriteMask};

use super::{Effect, Quality};
use crate::gl::Gpu;

const PRELUDE: &str = include_str!("../../../assets/effects/prelude.glsl");

/// For colours that are already multiplied by their alpha.
const OVER: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::One,
    source_alpha_multiplier: BlendMultiplierType::One,
    destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    destination_alpha_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

const MULTIPLY: Blend = Blend::Enabled {
    source_rgb_multiplier: BlendMultiplierType::DstColor,
    source_alpha_multiplier: BlendMultiplierType::Zero,
    destination_rgb_multiplier: BlendMultiplierType::Zero,
    destination_alpha_multiplier: BlendMultiplierType::One,
    rgb_equation: BlendEquationType::Add,
    alpha_equation: BlendEquationType::Add,
};

pub struct Compiled {
    pub program: Program,
    pub states: RenderStates,
}

pub fn compile(gpu: &Gpu, effect: &Effect, quality: Quality) -> Result<Compiled, String> {
    let declare = |qualifier: &str, values: &[(&str, &str)]| -> String {
        values.iter().map(|(glsl, name)| format!("{qualifier} {glsl} {name};\n")).collect()
    };
    let surfaces =
        Surface::ALL.map(|surface| format!("#define {} {}\n", format!("{surface:?}").to_uppercase(), surface as u8));
    let block = format!(
        "layout(std140) uniform Draw {{\nmat4 clip;\nvec4 room_light;\n{}}};\n",
        declare("", effect.parameters)
    );
    let quality = if quality == Quality::InFlight { "#define IN_FLIGHT\n" } else { "" };
    let common = surfaces.concat() + quality + &block + PRELUDE;
    let mut vertex = declare("in", effect.instance) + &common;
    let mut fragment: String = effect.textures.iter().map(|name| format!("uniform sampler2D {name};\n")).collect();
    fragment += &common;
    let mut own = ("", "");
    for (name, text) in effect.files {
        let (text, own_fragment) = text.split_once("[fragment]").unwrap_or((text, ""));
        let (text, own_vertex) = text.split_once("[vertex]").unwrap_or((text, ""));
        let (head, both) = text.split_once("[both]").unwrap_or((text, ""));
        vertex.extend([both, own_vertex]);
        fragment.extend([both, own_fragment]);
        own = (name, head);
    }
    let (name, head) = own;
    let blame = |cause: String| format!("effect {name}: {cause}");
    let program = Program::from_source(&gpu.context, &vertex, &fragment).map_err(|cause| blame(cause.to_string()))?;
    Ok(Compiled { program, states: states(head).map_err(blame)? })
}

fn states(head: &str) -> Result<RenderStates, String> {
    let mut states = RenderStates::default();
    for line in head.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
        match line {
            "blend none" => states.blend = Blend::Disabled,
            "blend over" => states.blend = OVER,
            "blend multiply" => states.blend = MULTIPLY,
            "depth write" => {
                states.depth_test = DepthTest::Less;
                states.write_mask = WriteMask::COLOR_AND_DEPTH;
            }
            "depth test" => {
                states.depth_test = DepthTest::Less;
                states.write_mask = WriteMask::COLOR;
            }
            "depth none" => {
                states.depth_test = DepthTest::Always;
                states.write_mask = WriteMask::COLOR;
            }
            "cull back" => states.cull = Cull::Back,
            "cull none" => states.cull = Cull::None,
            _ => return Err(format!("unknown state `{line}`")),
        }
    }
    Ok(states)
}
