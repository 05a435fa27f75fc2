//! Loading a variant, and the names of its cells, pieces and moves.

use std::path::Path;
use std::sync::Arc;

use crate::VariantError;
use crate::notation::{machine, read_cell};
use crate::rules::{Cell, Choices, Definition, Kind, Move, Variant, built_in_ids};

fn compile(definition: &Definition, choices: &Choices) -> Result<Arc<Variant>, VariantError> {
    definition.build(choices).inspect(|variant| variant.compile_tables())
}

impl Variant {
    /// What [`Variant::built_in`] takes. Later releases may add more.
    pub fn built_in_ids() -> impl Iterator<Item = &'static str> {
        built_in_ids().into_iter()
    }

    /// With its default options. Loading makes the attack tables, so keep the result.
    ///
    /// ```
    /// # use raumschach::Variant;
    /// assert_eq!(Variant::built_in("raumschach")?.cells().count(), 125);
    /// assert_eq!(Variant::built_in("three-torus")?.players().len(), 3);
    /// assert!(Variant::built_in("draughts").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn built_in(id: &str) -> Result<Arc<Variant>, VariantError> {
        compile(&Definition::built_in(id)?, &Choices::new())
    }

    /// Reads a variant file, and any parents that lie beside it.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Arc<Variant>, VariantError> {
        compile(&crate::storage::load_variant(path.as_ref())?, &Choices::new())
    }

    /// Takes the text of a variant file, whose parent must be built in.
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
        compile(&Definition::carried(id, &[text.into()])?, &Choices::new())
    }

    /// The same game with these keys and values, and the default for every other option.
    ///
    /// ```
    /// # use raumschach::{Position, Variant};
    /// let variant = Variant::built_in("five-board")?.with_options(&[("setup", "a"), ("pawns", "a")])?;
    /// assert_eq!(Position::start(&variant).perft(2), 5327);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_options(&self, options: &[(&str, &str)]) -> Result<Arc<Variant>, VariantError> {
        compile(&self.definition, &options.iter().map(|&(key, value)| (key.into(), value.into())).collect())
    }

    /// With platforms, this includes every cell where one can stand.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.board.cells()
    }

    /// Takes a name in any form that a move may have it in.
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

    /// In machine form.
    ///
    /// # Panics
    ///
    /// It may panic on a cell of another variant.
    pub fn cell_name(&self, cell: Cell) -> String {
        self.board.machine_name(cell)
    }

    /// A capital.
    ///
    /// # Panics
    ///
    /// It may panic on a kind of another variant.
    pub fn letter(&self, kind: Kind) -> char {
        self.piece(kind).letter
    }

    /// In machine form: `Ac2Ac3`, `Ec4Ec5Q`, `N@Cc3` or `QL1QL3`.
    ///
    /// # Panics
    ///
    /// It may panic on a move of another variant.
    pub fn move_name(&self, mv: Move) -> String {
        machine(self, mv)
    }
}
