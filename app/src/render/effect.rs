//! Effect files: both shaders and the blend, depth and cull state of one look.
//!
//! A file starts with `blend`, `depth` and `cull` lines. The sections `[both]`, `[vertex]` and `[fragment]` follow.

use octavo_geometry::Surface;
use three_d::core::{Blend, BlendEquationType, BlendMultiplierType, Cull, DepthTest, Program, RenderStates, WriteMask};

use crate::gl::Gpu;

#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Page,
    Slide,
    Leaf,
    LeafShadow,
    Book,
    Spine,
    Wood,
    Shade,
    Sign,
    Room,
    Picture,
    Ui,
    Veil,
}

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../assets/effects/", $name)))),*] };
}

/// In the order of [`Effect`].
const FILES: [(&str, &str); 13] = files![
    "page.fx",
    "slide.fx",
    "leaf.fx",
    "leaf_shadow.fx",
    "book.fx",
    "spine.fx",
    "wood.fx",
    "shade.fx",
    "sign.fx",
    "room.fx",
    "picture.fx",
    "ui.fx",
    "veil.fx"
];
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

pub struct Compiled {
    pub program: Program,
    pub states: RenderStates,
}

pub fn compile_all(gpu: &Gpu) -> Result<Vec<Compiled>, String> {
    FILES.iter().map(|(name, text)| compile(gpu, text).map_err(|cause| format!("effect {name}: {cause}"))).collect()
}

pub fn compile(gpu: &Gpu, text: &str) -> Result<Compiled, String> {
    let (head, rest) = text.split_once("[vertex]").ok_or("no [vertex] section")?;
    let (vertex, fragment) = rest.split_once("[fragment]").ok_or("no [fragment] section")?;
    let (head, both) = head.split_once("[both]").unwrap_or((head, ""));
    let surfaces = Surface::ALL
        .map(|surface| format!("#define {} {}\n", format!("{surface:?}").to_uppercase(), surface as u8))
        .concat();
    let [vertex, fragment] = [vertex, fragment].map(|shader| [&surfaces, PRELUDE, both, shader].concat());
    let program = Program::from_source(&gpu.context, &vertex, &fragment).map_err(|cause| cause.to_string())?;
    Ok(Compiled { program, states: states(head)? })
}

fn states(head: &str) -> Result<RenderStates, String> {
    let mut states = RenderStates::default();
    for line in head.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
        match line {
            "blend none" => states.blend = Blend::Disabled,
            "blend over" => states.blend = OVER,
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
