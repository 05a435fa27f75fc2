//! The public methods that load a variant, and name its cells, pieces and moves.

use std::path::Path;
use std::sync::Arc;

use crate::VariantError;
use crate::notation::{machine_text, read_cell};
use crate::rules::{Cell, Choices, Definition, Kind, Move, Variant, built_in_ids};

impl Variant {
    /// Returns the ids that [`Variant::built_in`] accepts. Later releases may add more.
    pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
        built_in_ids().into_iter()
    }

    /// Loads the built-in variant with this id, with its default options.
    ///
    /// Loading computes the variant's attack tables, so keep the result instead of loading it again.
    ///
    /// ```
    /// # use raumschach::Variant;
    /// assert_eq!(Variant::built_in("raumschach")?.cells().count(), 125);
    /// assert_eq!(Variant::built_in("three-torus")?.players().len(), 3);
    /// assert!(Variant::built_in("draughts").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn built_in(id: &str) -> Result<Arc<Variant>, VariantError> {
        let definition = Definition::built_in(id)?;
        build_with_default_options(&definition)
    }

    /// Loads a variant file, with its default options. If the file names a parent variant to inherit from,
    /// that may be built in, or a file in the same folder.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Arc<Variant>, VariantError> {
        let definition = crate::storage::load_variant(path.as_ref())?;
        build_with_default_options(&definition)
    }

    /// Loads a variant from the text of a variant file, and gives it this id. If the text names a parent
    /// variant to inherit from, that must be built in.
    ///
    /// ```
    /// # use raumschach::{Position, Variant};
    /// let no_pawns = Variant::from_ron("no-pawns", r#"(parent: "chess", army: {"2": None})"#)?;
    /// assert_eq!(Position::start(&no_pawns).pieces().count(), 16);
    ///
    /// let error = Variant::from_ron("typo", r#"(parent: "chess", sise: (8, 8))"#).unwrap_err();
    /// assert!(error.to_string().starts_with("typo.ron:1:19"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_ron(id: &str, text: &str) -> Result<Arc<Variant>, VariantError> {
        let definition = Definition::from_texts(id, &[text.into()])?;
        build_with_default_options(&definition)
    }

    /// Loads the same variant with other options, each given as `(key, value)`. An option that is not
    /// listed gets its default.
    ///
    /// ```
    /// # use raumschach::{Position, Variant};
    /// let variant = Variant::built_in("five-board")?.with_options(&[("setup", "a"), ("pawns", "a")])?;
    /// assert_eq!(Position::start(&variant).perft(2), 5327);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_options(&self, options: &[(&str, &str)]) -> Result<Arc<Variant>, VariantError> {
        let choices: Choices = options.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        build_with_tables(&self.definition, &choices)
    }

    /// Returns every cell of the board. If the variant has platforms (movable boards), this includes every
    /// cell where one can stand.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.board.cells()
    }

    /// Returns the cell with this name, or `None` if there is none. The name may have any form that is
    /// accepted in a move.
    ///
    /// ```
    /// # use raumschach::Variant;
    /// let variant = Variant::built_in("five-board")?;
    /// assert_eq!(variant.cell_name(variant.cell("γc3").unwrap()), "Cc3");
    /// assert_eq!(variant.cell("Cf3"), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cell(&self, name: &str) -> Option<Cell> {
        read_cell(self, name).ok()
    }

    /// Returns the name of `cell` in machine form, the ASCII notation for programs: `Cc3` is level C,
    /// file c, rank 3.
    ///
    /// # Panics
    ///
    /// May panic if the cell belongs to another variant.
    pub fn cell_name(&self, cell: Cell) -> String {
        self.board.machine_name(cell)
    }

    /// Returns the capital letter that stands for this kind of piece, such as `Q` for the queen.
    ///
    /// # Panics
    ///
    /// May panic if the kind belongs to another variant.
    pub fn letter(&self, kind: Kind) -> char {
        self.piece(kind).letter
    }

    /// Returns the name of `mv` in machine form, the ASCII notation for programs. For example, `Ac2Ac3` is
    /// an ordinary move, `Ec4Ec5Q` a promotion, `N@Cc3` a drop and `QL1QL3` the move of a platform.
    ///
    /// # Panics
    ///
    /// May panic if the move belongs to another variant.
    pub fn move_name(&self, mv: Move) -> String {
        machine_text(self, mv)
    }
}

/// Builds the variant of `definition` with the default for every option, ready for fast play.
fn build_with_default_options(definition: &Definition) -> Result<Arc<Variant>, VariantError> {
    build_with_tables(definition, &Choices::new())
}

/// Builds the variant of `definition` with these options, and computes its attack tables at once. The
/// program puts that off until it needs the speed, but a user of the library has no way to ask for it later.
fn build_with_tables(definition: &Definition, choices: &Choices) -> Result<Arc<Variant>, VariantError> {
    let variant = definition.build(choices)?;
    variant.compile_tables();
    Ok(variant)
}
