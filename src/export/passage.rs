//! The texts and pictures of a handout or a rules sheet, before they are laid out as PDF or HTML.

use crate::diagram::Svg;

/// Texts and pictures that belong together, and are kept on one page if they fit.
#[derive(Default)]
pub(super) struct Passage {
    /// The texts and pictures, from top to bottom.
    pub blocks: Vec<Block>,
}

/// One text or picture of a passage.
pub(super) enum Block {
    Text(TextStyle, String),
    Picture(Svg),
}

/// The role of a text, which decides how it is set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextStyle {
    /// The title of the whole document.
    Title,
    /// The heading of a section.
    Heading,
    /// Running text, such as a caption or a rule.
    Body,
    /// The moves, or the number of the step, above a diagram.
    Moves,
    /// Small print, such as a source or a legend.
    Note,
}

impl Passage {
    /// Appends a text, unless it is empty.
    pub(super) fn add_text(&mut self, style: TextStyle, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.blocks.push(Block::Text(style, text));
        }
    }

    /// Appends each of `texts` that is not empty.
    pub(super) fn add_texts(&mut self, style: TextStyle, texts: Vec<String>) {
        for text in texts {
            self.add_text(style, text);
        }
    }

    /// Appends a picture.
    pub(super) fn add_picture(&mut self, picture: Svg) {
        self.blocks.push(Block::Picture(picture));
    }
}
