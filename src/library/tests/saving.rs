//! Saving a game in a file that holds other things, which must come to no harm.

use std::fs;
use std::path::Path;

use super::{CYRILLIC_GAME, TestFile};
use crate::fixtures::read_game;
use crate::library::inspect::inspect;
use crate::library::{EncodingChange, GameLog, Placement, SaveTarget, SourceFile, save};
use crate::notation::{GameFile, WrittenGames};
use crate::rules::Game;

/// A game that Windows-1252 can hold.
const WESTERN_GAME: &str = "[White \"Jörg Müller\"] Bc2Cc2 {très bien}";

/// The greatest size of a game file, in bytes.
const MAX_FILE_BYTES: usize = 64 * 1024 * 1024;

/// Where a save has put a game.
#[derive(Debug, PartialEq)]
struct SavedAt {
    index: usize,
    games_in_file: usize,
}

/// Saves the game that `pgn` describes, and returns its place or the error's message.
fn save_with_encoding_change(
    path: &Path,
    pgn: &str,
    placement: Placement,
    encoding_change: EncodingChange,
) -> Result<SavedAt, String> {
    let games = WrittenGames::from_game(&read_game(pgn));
    match save(path, &games, &placement, encoding_change) {
        Ok(saved) => Ok(SavedAt { index: saved.source.index, games_in_file: saved.games_in_file }),
        Err(error) => Err(error.to_string()),
    }
}

/// Saves the game that `pgn` describes in the file's own encoding, and returns its place or the error's
/// message.
fn save_game(path: &Path, pgn: &str, placement: Placement) -> Result<SavedAt, String> {
    save_with_encoding_change(path, pgn, placement, EncodingChange::Refused)
}

/// Returns the placement that updates the game which is now at `index` in a file.
fn update_of(path: &Path, index: usize) -> Placement {
    let file = GameFile::open(path).unwrap();
    Placement::Update(SourceFile::new(path, &file, index))
}

/// Reads the game at `index` from a file.
fn read_back(path: &Path, index: usize) -> Game {
    GameFile::open(path).unwrap().game(index).unwrap()
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

/// Encodes a text in Latin-1, whose bytes are the first 256 code points of Unicode.
fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| character as u8).collect()
}

fn utf16_little_endian(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf16_big_endian(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

/// One way to store text in a file.
struct FileFormat {
    byte_order_mark: &'static [u8],
    line_ending: &'static str,
    encoding: fn(&str) -> Vec<u8>,
}

impl FileFormat {
    /// Returns the bytes of a text in this format, without the byte-order mark.
    fn encode(&self, text: &str) -> Vec<u8> {
        (self.encoding)(&text.replace('\n', self.line_ending))
    }
}

#[test]
fn the_other_games_keep_their_bytes_in_every_encoding_and_ours_reads_back() {
    let formats = [
        FileFormat { byte_order_mark: b"", line_ending: "\n", encoding: utf8 },
        FileFormat { byte_order_mark: b"\xef\xbb\xbf", line_ending: "\r\n", encoding: utf8 },
        FileFormat { byte_order_mark: b"", line_ending: "\r", encoding: utf8 },
        FileFormat { byte_order_mark: b"", line_ending: "\r\n", encoding: latin1 },
        FileFormat { byte_order_mark: b"\xff\xfe", line_ending: "\r\n", encoding: utf16_little_endian },
        FileFormat { byte_order_mark: b"\xfe\xff", line_ending: "\n", encoding: utf16_big_endian },
    ];
    for format in &formats {
        assert_saving_keeps_other_games(format);
    }
}

/// Writes three games in `format`, and checks both adding a fourth and updating the second.
fn assert_saving_keeps_other_games(format: &FileFormat) {
    let mark = format.byte_order_mark;
    let first_game = format.encode("% Club\n[White \"Jürgen\"]\n1. Aa2-Aa3 *\n\n\n");
    let second_game = format.encode("[White \"B\"]\n1. Ab2Ab3 {ß}\n*");
    let third_game = format.encode(" \n[White \"Søren\"] ; hm\nAc2Ac3 1-0");
    let original = [mark, &first_game, &second_game, &third_game].concat();

    let file = TestFile::new(&original);
    let added = save_game(&file.path, WESTERN_GAME, Placement::Add);
    assert_eq!(added, Ok(SavedAt { index: 3, games_in_file: 4 }));
    assert!(file.bytes().starts_with(&original));

    fs::write(&file.path, &original).unwrap();
    let updated = save_game(&file.path, WESTERN_GAME, update_of(&file.path, 1));
    assert_eq!(updated, Ok(SavedAt { index: 1, games_in_file: 3 }));

    // The new game begins with its tag and ends with its result, just where the old one did.
    let expected_start = [mark, &first_game, &format.encode("[White")].concat();
    let expected_end = [format.encode("*"), third_game].concat();
    assert!(file.bytes().starts_with(&expected_start), "{mark:?}");
    assert!(file.bytes().ends_with(&expected_end), "{mark:?}");

    let game = read_back(&file.path, 1);
    assert_eq!(game.tag("White"), Some("Jörg Müller"));
    assert_eq!(&*game.notes(game.current()).comment, "très bien");
}

#[test]
fn text_that_a_files_encoding_lacks_is_written_only_by_converting_the_file() {
    let windows_1252 = b"[White \"J\xfcrgen M\xfcller\"]\r\n1. Aa2Aa3 *\r\n";
    let file = TestFile::new(windows_1252);

    let refused = save_game(&file.path, CYRILLIC_GAME, Placement::Add);
    assert_eq!(refused, Err("it is in windows-1252, which has no `Е`".into()));
    assert_eq!(file.bytes(), windows_1252);

    let added = save_with_encoding_change(&file.path, CYRILLIC_GAME, Placement::Add, EncodingChange::ToUtf8);
    assert_eq!(added, Ok(SavedAt { index: 1, games_in_file: 2 }));

    let text = fs::read_to_string(&file.path).unwrap();
    let expected_start = "[White \"Jürgen Müller\"]\r\n1. Aa2Aa3 *\r\n\r\n[White \"Ерванд Müller\"]\r\n";
    assert!(text.starts_with(expected_start), "{text}");
}

#[test]
fn a_log_of_games_takes_the_files_encoding_and_refuses_a_file_of_another_kind() {
    // U+FEFF is the byte-order mark.
    assert_eq!(count_games_after_logging_two(&utf16_little_endian("\u{feff}1. Aa2Aa3 *")), 3);
    assert_eq!(count_games_after_logging_two(&utf16_little_endian("\u{feff}")), 2);
    assert_eq!(count_games_after_logging_two(b""), 2);

    let save_of_another_program = br#"{"playedMoves": []}"#;
    let other_json = br#"{"a": 1}"#;
    let variant = br#"(parent: "chess")"#;
    let game_in_windows_1252 = b"[White \"M\xfcller\"] *";
    assert_log_refuses(save_of_another_program);
    assert_log_refuses(other_json);
    assert_log_refuses(variant);
    assert_log_refuses(game_in_windows_1252);
}

/// Logs two games to a file with these bytes, and checks that the bytes stay and that the last game reads
/// back. Returns the number of games in the file.
fn count_games_after_logging_two(original: &[u8]) -> usize {
    let file = TestFile::new(original);
    let game = read_game(CYRILLIC_GAME);

    let mut log = GameLog::open(&file.path, &game).unwrap();
    log.add(&game).unwrap();
    log.add(&game).unwrap();

    assert!(file.bytes().starts_with(original));
    let game_count = GameFile::open(&file.path).unwrap().game_count();
    assert_eq!(read_back(&file.path, game_count - 1).tag("White"), Some("Ерванд Müller"));
    game_count
}

/// Checks that a file with these bytes cannot be opened as a log for [`CYRILLIC_GAME`], and stays as it is.
fn assert_log_refuses(original: &[u8]) {
    let file = TestFile::new(original);
    assert!(GameLog::open(&file.path, &read_game(CYRILLIC_GAME)).is_err(), "{original:?}");
    assert_eq!(file.bytes(), original);
}

#[test]
fn a_file_that_mixes_encodings_keeps_them() {
    let utf8_game = "[White \"Ерванд\"]\n1. Aa2Aa3 *\n\n".as_bytes();
    let windows_1252_game = b"[White \"M\xfcller\"]\n1. Aa2Aa3 *\n";
    let original = [utf8_game, windows_1252_game].concat();
    let file = TestFile::new(&original);

    let added = save_game(&file.path, CYRILLIC_GAME, Placement::Add);
    assert_eq!(added, Ok(SavedAt { index: 2, games_in_file: 3 }));
    assert!(file.bytes().starts_with(&original));
    assert_eq!(read_back(&file.path, 2).tag("White"), Some("Ерванд Müller"));

    let updated = save_game(&file.path, CYRILLIC_GAME, update_of(&file.path, 1));
    assert_eq!(updated, Ok(SavedAt { index: 1, games_in_file: 3 }));
    assert!(file.bytes().starts_with(utf8_game));
}

#[test]
fn a_file_that_cannot_be_read_is_never_written_but_by_replacing_it() {
    let with_null_byte = TestFile::new(b"1. Aa2Aa3 *\n\n1. Ab2Ab3 *\n\0");
    assert_only_replacing_writes(&with_null_byte.path, "is not text");

    let shopping_list = TestFile::new("Milk, eggs and\na new chess clock.\n");
    assert_only_replacing_writes(&shopping_list.path, "no game");

    let too_large = tempfile::NamedTempFile::new().unwrap();
    too_large.as_file().set_len(81_000_000).unwrap();
    assert_only_replacing_writes(too_large.path(), "larger than 64 MB");

    // A blank file or a device has nothing to lose.
    let blank = TestFile::new(" \r\n");
    assert_eq!(inspect(&blank.path), SaveTarget::Free);
    assert_eq!(inspect(Path::new("/dev/null")), SaveTarget::Free);
}

/// Checks that a file is unreadable for `expected_reason`, that no game can be added to it or updated in it,
/// and that it can still be replaced.
fn assert_only_replacing_writes(path: &Path, expected_reason: &str) {
    let original_size = path.metadata().unwrap().len();
    let SaveTarget::Unreadable { reason, bytes } = inspect(path) else {
        panic!("the file should be unreadable: {expected_reason}");
    };
    assert!(reason.contains(expected_reason), "{reason}");
    assert_eq!(bytes, original_size);

    let source = SourceFile { path: path.into(), index: 0, fingerprint: 0, untouched: false };
    for placement in [Placement::Add, Placement::Update(source)] {
        let message = save_game(path, CYRILLIC_GAME, placement).unwrap_err();
        assert!(message.contains(expected_reason), "{message}");
        assert_eq!(path.metadata().unwrap().len(), original_size);
    }

    let replaced = save_game(path, CYRILLIC_GAME, Placement::Replace);
    assert_eq!(replaced, Ok(SavedAt { index: 0, games_in_file: 1 }));
    assert_eq!(inspect(path), SaveTarget::Games(1));
}

#[test]
fn nothing_is_added_that_would_spoil_the_file_for_reading() {
    // The last game has no result, so a new game's tags would be read as more of its own.
    let ends_without_result = "1. Aa2Aa3 *\n\n[Site \"No moves\"]\n";
    assert_adding_is_refused(ends_without_result, "run into");

    // The padding leaves only a few bytes free, which is too few for another game.
    let nearly_full = format!("1. Aa2Aa3 *\n{}", " ".repeat(MAX_FILE_BYTES - 20));
    assert_adding_is_refused(&nearly_full, "64 MB");
}

/// Checks that no game can be added to a file with this text, for `expected_reason`, and that the file stays.
fn assert_adding_is_refused(original: &str, expected_reason: &str) {
    let file = TestFile::new(original);

    let message = save_game(&file.path, CYRILLIC_GAME, Placement::Add).unwrap_err();
    assert!(message.contains(expected_reason), "{message}");

    // `assert_eq!` would print 64 MB on a failure.
    assert!(file.bytes() == original.as_bytes());
}

#[test]
fn a_game_finds_its_place_though_others_have_been_put_before_it() {
    let file = TestFile::new("1. Aa2Aa3 *\n\n1. Ab2Ab3 *\n");
    let update_of_first_game = update_of(&file.path, 0);

    fs::write(&file.path, "1. Ac2Ac3 *\n\n1. Aa2Aa3 *\n\n1. Ab2Ab3 *\n").unwrap();

    let updated = save_game(&file.path, CYRILLIC_GAME, update_of_first_game);
    assert_eq!(updated, Ok(SavedAt { index: 1, games_in_file: 3 }));
}

#[test]
fn a_source_of_format_1_still_finds_its_game() {
    let file = TestFile::new("[White \"A\"] [Annotator \"B\"] 1. Aa2-Aa3 *");
    // The fingerprint is the FNV-1a hash, by a separate calculation, of the game as format 1 would write it.
    let source = ron::from_str("(path: \"games.pgn\", index: 0, fingerprint: 16770026871877904225)").unwrap();

    let updated = save_game(&file.path, CYRILLIC_GAME, Placement::Update(source));
    assert_eq!(updated, Ok(SavedAt { index: 0, games_in_file: 1 }));
}
