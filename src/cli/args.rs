//! The commands and their arguments, as `clap` reads them. A command with many arguments declares them in its
//! own file.
//!
//! The doc comments on a `clap` type, and on its fields and variants, are the text of `--help`. So notes for
//! programmers are plain comments on those types, here and in the commands' files.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};

use super::best_move::LimitArguments;
use super::diagram::DiagramArguments;
use super::endgame::EndgameArguments;
use super::engine_match::MatchArguments;
use super::export::ExportArguments;
use super::invite::InviteArguments;
use super::join::JoinArguments;
use super::openings::OpeningArguments;
use super::puzzles::PuzzleArguments;
use super::serve::ServeArguments;
use super::solve::SolveArguments;
use super::tune::TuneArguments;

/// The greatest depth for `perft`, in plies. Deeper counts would take centuries, and overflow 64 bits.
const MAX_PERFT_DEPTH: i64 = 20;

/// The widths and heights that `--size` accepts, in pixels.
const SIDE_LENGTHS: RangeInclusive<u32> = 64..=8192;

/// A width and a height, in pixels.
pub(super) type PixelSize = (u32, u32);

/// Chess beyond the flat board. Without a command, opens the window.
#[derive(Debug, Parser)]
#[command(name = "raumschach", version, args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,

    // The game for the window to open, if there is no command.
    #[command(flatten)]
    pub game: GameArguments,

    /// The size of the window in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<PixelSize>,
}

impl Arguments {
    /// Parses the arguments of this process. Ends the process if they are wrong, or after `--help` or
    /// `--version`.
    pub(super) fn parse_or_exit() -> Arguments {
        let arguments = Arguments::parse();

        // `clap` takes a mistyped command for the name of a game file.
        if let Some(path) = &arguments.game.file
            && is_bare_word(path)
            && !path.exists()
        {
            let message = format!("`{}` is neither a command nor a file", path.display());
            Arguments::command().error(ErrorKind::InvalidSubcommand, message).exit();
        }
        arguments
    }
}

/// Whether a path is a single word, with neither a folder nor an extension.
fn is_bare_word(path: &Path) -> bool {
    path.extension().is_none() && path.components().count() == 1
}

// The commands, in the order in which `--help` lists them.
#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// List the built-in variants in order of date
    Variants,

    /// List the legal moves in machine form
    Moves {
        #[command(flatten)]
        game: GameArguments,
    },

    /// Count the legal move sequences of a given length
    Perft {
        /// The length, from 0 to 20
        #[arg(value_parser = value_parser!(u32).range(0..=MAX_PERFT_DEPTH))]
        depth: u32,
        #[command(flatten)]
        game: GameArguments,
        /// Give the count for each first move too
        #[arg(long)]
        divide: bool,
    },

    /// Print the levels side by side, the position, and the state of the game
    Show {
        #[command(flatten)]
        game: GameArguments,
    },

    /// Say whether each variant, exhibit or game file is sound, and list its faults
    Check {
        /// A variant or an exhibit if it ends in .ron, and otherwise games
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The variant of games that name none
        #[arg(long, value_name = "ID-or-FILE.ron")]
        variant: Option<String>,
        /// One of its options; may be repeated
        #[arg(long = "option", value_name = "KEY=VALUE", value_parser = parse_key_and_value)]
        options: Vec<(String, String)>,
    },

    /// Write a game to a PGN file, or a game, an exhibit or the rules as a web page, a handout or an animation
    Export(ExportArguments),

    /// List the cells that a piece reaches on the empty board
    Reach {
        /// Its letter or name
        piece: String,
        /// Where it stands
        cell: String,
        #[command(flatten)]
        game: GameArguments,
        /// List the cells where it could capture instead
        #[arg(long)]
        captures: bool,
    },

    /// List every first move that forces mate within N moves
    Solve(SolveArguments),

    /// Find the computer's move
    Best {
        #[command(flatten)]
        game: GameArguments,
        #[command(flatten)]
        limits: LimitArguments,
    },

    /// Print a game as PGN with its mistakes marked and explained, and the better lines
    Review {
        #[command(flatten)]
        game: GameArguments,
    },

    /// Play games between the computer's levels, and print the puzzles in them
    Puzzles(PuzzleArguments),

    /// Print a tree of the best first moves
    Openings(OpeningArguments),

    /// Run a server for games by link, and print its link
    Serve(ServeArguments),

    /// Start a game on a server, and print a link for each seat and one for watching
    Invite(InviteArguments),

    /// Play or watch a game by link, with moves from standard input or from the computer
    Join(JoinArguments),

    /// Speak the Universal Chess Interface on standard input and output
    Uci,

    /// Play two UCI programs against each other, and report the difference in Elo
    Match(Box<MatchArguments>),

    /// Fit the weights of a variant's evaluation to self-play
    Tune(TuneArguments),

    /// Write a diagram for print as SVG, PNG or PDF
    Diagram(DiagramArguments),

    /// Look up a position in its endgame table, or sum up a table, building it if need be
    Endgame(EndgameArguments),

    /// Search the opening of every built-in variant, and print node counts and speeds
    Bench {
        /// How many plies deep to search
        #[arg(long, value_name = "N", default_value_t = 7, value_parser = value_parser!(u8).range(1..100))]
        depth: u8,
    },

    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },

    /// Write a manual page for the program and for each command
    Man {
        /// An existing folder for them
        folder: PathBuf,
    },

    /// Draw the window's picture to a PNG file
    Screenshot {
        /// The file to write
        #[arg(value_name = "OUT.png")]
        out: PathBuf,
        #[command(flatten)]
        game: GameArguments,
        /// The size of the picture in pixels
        #[arg(long, value_name = "WxH", value_parser = parse_size)]
        size: Option<PixelSize>,
    },
}

// The arguments by which most commands are told a game. `load_game.rs` makes the game from them.
#[derive(Clone, Debug, Args)]
pub(super) struct GameArguments {
    /// A game file, taken at the end of its first game's main line, or the link of a game
    #[arg(value_name = "GAME.pgn")]
    pub file: Option<PathBuf>,

    /// A built-in variant, one in your variants folder, or a variant file [default: raumschach]
    #[arg(long, value_name = "ID-or-FILE.ron")]
    pub variant: Option<String>,

    /// One of the variant's options; may be repeated
    #[arg(long = "option", value_name = "KEY=VALUE", value_parser = parse_key_and_value)]
    pub options: Vec<(String, String)>,

    /// The position to start from: FEN, or a list such as "White: K Cc3, Q Bc3. Black: K Ac3. Black to move."
    #[arg(long, value_name = "TEXT")]
    pub position: Option<String>,

    /// Moves to play first
    #[arg(long, value_name = "MOVE MOVE ...")]
    pub moves: Option<String>,
}

/// Splits an argument such as `pawns=a` into its key and its value.
pub(super) fn parse_key_and_value(text: &str) -> Result<(String, String), String> {
    let Some((key, value)) = text.split_once('=') else {
        return Err("expected KEY=VALUE, such as pawns=a".into());
    };
    Ok((key.trim().into(), value.trim().into()))
}

/// Parses a size such as `1280x720`.
fn parse_size(text: &str) -> Result<PixelSize, String> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Some(width) = parse_side_length(width)
        && let Some(height) = parse_side_length(height)
    {
        return Ok((width, height));
    }

    let shortest = SIDE_LENGTHS.start();
    let longest = SIDE_LENGTHS.end();
    Err(format!("expected WxH, such as 1280x720, with sides from {shortest} to {longest}"))
}

/// Parses a width or a height. Returns `None` unless it is a number within [`SIDE_LENGTHS`].
fn parse_side_length(text: &str) -> Option<u32> {
    let length = text.trim().parse().ok()?;
    if SIDE_LENGTHS.contains(&length) { Some(length) } else { None }
}
