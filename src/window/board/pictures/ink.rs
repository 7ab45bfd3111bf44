//! The colours of each side, and the recolouring of drawings into them.
//!
//! A drawing is an ordinary SVG file painted with seven named colours, which stand for the fields of [`Ink`].

/// The colours that one side's pieces are painted in.
#[derive(Clone, Copy)]
pub struct Ink {
    /// The body, on its lit left, in the middle and on its right.
    pub body: [&'static str; 3],
    pub shadow: &'static str,
    pub outline: &'static str,
    /// Eyes, folds and lettering, which must show against the body.
    pub detail: &'static str,
    pub shine: &'static str,
    pub accent: &'static str,
}

const WHITE: Ink = Ink {
    body: ["#fffdf7", "#f6efdf", "#e6d9bf"],
    shadow: "#cdbb9a",
    outline: "#26201b",
    detail: "#3a3129",
    shine: "#ffffff",
    accent: "#e0ac3f",
};

/// White, black, red, blue, green and violet; then orange, teal, yellow, pink, brown and grey.
const SIDES: [Ink; 12] = [
    WHITE,
    dark(["#5d5955", "#45413e", "#2b2826"], "#1f1c1a", "#8d8882"),
    RED,
    dark(["#5b93dc", "#4077c2", "#2c5a9e"], "#22477f", "#a3c6f3"),
    dark(["#5cb06a", "#429451", "#2d763c"], "#225c2e", "#a6dcae"),
    dark(["#a679d2", "#8a5bb8", "#6d4299"], "#56337a", "#d3b6ee"),
    dark(["#f09a48", "#dd7d22", "#b96213"], "#934c0d", "#fbcd9d"),
    dark(["#45b5b5", "#2b9899", "#1c797b"], "#155f61", "#9fe0e0"),
    Ink { body: ["#fbe876", "#f0d43f", "#d9b81f"], shadow: "#b99a14", ..WHITE },
    dark(["#ee85b8", "#db639f", "#bb4783"], "#963667", "#f9c4de"),
    dark(["#a5774e", "#885c37", "#6b4526"], "#52341c", "#d6b493"),
    Ink { body: ["#c4c7cb", "#a9adb2", "#8e9399"], shadow: "#767b81", ..WHITE },
];

/// The third side's colour, and that of promoted pieces on wedges.
pub const RED: Ink = dark(["#e25a4b", "#c93c30", "#a8281f"], "#861d17", "#f7a79c");

const fn dark(body: [&'static str; 3], shadow: &'static str, shine: &'static str) -> Ink {
    Ink { body, shadow, outline: "#0e0c0b", detail: "#ece5d8", shine, accent: "#d9a43a" }
}

impl Ink {
    pub fn of_side(side: usize) -> Ink {
        SIDES[side % SIDES.len()]
    }

    /// Whether the body is so light that its details are dark.
    pub fn is_light(&self) -> bool {
        self.detail == WHITE.detail
    }

    /// Wraps a drawing in a complete SVG document, with its named colours replaced by these.
    pub fn document(&self, drawing: &str) -> String {
        let [lit, middle, unlit] = self.body;
        let names = [
            ("ivory", "url(#body)"),
            ("linen", middle),
            ("tan", self.shadow),
            ("black", self.outline),
            ("gray", self.detail),
            ("white", self.shine),
            ("gold", self.accent),
        ];
        let styled = format!(
            r#"<g fill="ivory" stroke="black" stroke-width="{OUTLINE}" stroke-linejoin="round" stroke-linecap="round">{drawing}</g>"#
        );
        let painted = names.iter().fold(styled, |svg, (name, colour)| {
            svg.replace(&format!("\"{name}\""), &format!("\"{colour}\""))
        });
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100" viewBox="0 0 100 100">
<defs><linearGradient id="body" gradientUnits="userSpaceOnUse" x1="34" y1="40" x2="76" y2="52">
<stop offset="0" stop-color="{lit}"/><stop offset="1" stop-color="{unlit}"/></linearGradient></defs>
{painted}
</svg>"#
        )
    }
}

/// The width of a full-sized figure's outline.
pub const OUTLINE: f32 = 2.6;
