//! Listing, searching, locking and storing the games in the library's folder.

use std::fs;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use super::{CYRILLIC_GAME, TestFile};
use crate::fixtures::{main_line, read_game};
use crate::library::{Autosave, FileWriter, GameEntry, Library, Lock, SortOrder, search_and_sort};
use crate::notation::{GameFile, VariantCache};

/// How long a test waits for the writer's thread. It is far more than is needed, for the sake of a busy
/// machine.
const WRITER_TIMEOUT: Duration = Duration::from_secs(300);

/// Returns the entries for all of a library's games.
fn list_entries(library: &Library) -> Vec<GameEntry> {
    library.paths().iter().flat_map(|path| library.entries(path)).collect()
}

/// Fills a folder with four games, whose names begin with A, B, C and W, and two files that are not to be
/// listed.
fn write_sample_library(folder: &Path) {
    let write = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();

    write("a.pgn", r#"[White "Anna"] [Black "Ben"] [Date "2026.12.25"] [Time "19:00:00"] Bc2Cc2 0-1"#);
    write(
        "b.PGN",
        concat!(
            r#"[White "Ben"] [Black "Anna"] [Date "2026.12.25"] [Time "20:00:00"] "#,
            r#"[Round "2"] [MatchScore "1 0"] Bc2Cc2 *"#,
        ),
    );
    write("c.pgn", r#"[Event "Consultation"] [Date "1912.??.??"] [Variant "five-board"] ½-½"#);
    // This game has no date of its own, and its file's name stands for noon in Greenwich on 15 June 2020.
    write("1592222400000000-7.pgn", r#"[Variant "three-standard"] [RedLevel "2"] e2e4 0-0-1"#);

    write("blank.pgn", r#"[White "Anna"] [Result "*"] *"#);
    write("notes.txt", "1. Aa2Aa3");
}

/// Returns the entries that match a search, in order.
fn find<'a>(entries: &'a [GameEntry], search: &str, order: SortOrder) -> Vec<&'a GameEntry> {
    search_and_sort(entries, search, order).into_iter().map(|index| &entries[index]).collect()
}

/// Returns the first letter of the name of each entry that matches a search, in order.
fn find_initials(entries: &[GameEntry], search: &str, order: SortOrder) -> String {
    find(entries, search, order).into_iter().map(|entry| &entry.name()[..1]).collect()
}

/// Returns an entry's name, date, round, score and result, with `|` between them.
fn table_row(entry: &GameEntry) -> String {
    // East of New Zealand, noon in Greenwich is already the next day.
    let date = entry.date.replace("16 June", "15 June");
    [entry.name(), &date, &entry.round, &entry.score, &entry.result].join("|")
}

#[test]
fn the_library_is_searched_by_every_word_and_sorted_four_ways() {
    let folder = tempfile::tempdir().unwrap();
    let writer = FileWriter::start();
    write_sample_library(folder.path());
    let entries = list_entries(&Library::new(folder.path(), writer.handle()));

    let rows_by_date: Vec<String> = find(&entries, "", SortOrder::Date).into_iter().map(table_row).collect();
    let expected_rows = [
        "Ben – Anna|25 December 2026|Game 2||Unfinished",
        "Anna – Ben|25 December 2026||0–1|Ben wins",
        "White – Black – Computer (novice)|15 June 2020||0–0–1|Computer wins",
        "Consultation|1912||½–½|Draw",
    ];
    assert_eq!(rows_by_date, expected_rows);
    assert_eq!(find_initials(&entries, "", SortOrder::Name), "ABCW");
    assert_eq!(find_initials(&entries, "", SortOrder::Result), "BAWC");
    assert!(find(&entries, "", SortOrder::Variant).is_sorted_by_key(|entry| &entry.variant));

    let initials_for = |search: &str| find_initials(&entries, search, SortOrder::Date);

    // Every word must occur, whatever its capitals and accents.
    assert_eq!(initials_for("ANNA dec"), "BA");
    assert_eq!(initials_for("five 1912"), "C");
    assert_eq!(initials_for("anna 1912"), "");
    assert_eq!(initials_for("Ánna"), "BA");

    // These phrases count as a whole.
    assert_eq!(initials_for("ben wins"), "A");
    assert_eq!(initials_for("anna wins"), "");
    assert_eq!(initials_for("game 2"), "B");

    // A date may be written in several ways.
    assert_eq!(initials_for("2026-12-25"), "BA");
    assert_eq!(initials_for("25.12.2026"), "BA");
}

#[test]
fn a_game_that_a_window_holds_is_neither_renamed_nor_deleted() {
    let file = TestFile::new("1. Aa2Aa3 *");
    let writer = FileWriter::start();
    let library = Library::new(file.folder.path(), writer.handle());

    let lock = Lock::claim(&file.path).unwrap();
    assert!(Lock::claim(&file.path).is_none());
    assert!(library.rename(&file.path, "Mine").is_err());
    assert!(library.delete(&file.path).is_err());

    drop(lock);
    let deleted_path = library.delete(&file.path).unwrap();

    // Restoring the game spares another that has taken its name meanwhile.
    fs::write(&file.path, "1. Ab2Ab3 *").unwrap();
    let restored_path = library.restore(&deleted_path).unwrap();
    assert_eq!(fs::read_to_string(&file.path).unwrap(), "1. Ab2Ab3 *");
    assert_eq!(fs::read_to_string(restored_path).unwrap(), "1. Aa2Aa3 *");
}

#[test]
fn a_game_that_cannot_be_written_is_still_listed_and_is_written_once_there_is_room() {
    // The library's folder cannot be created, since a plain file stands where its parent should be.
    let obstacle = TestFile::new("in the way");
    let writer = FileWriter::start();
    let library = Library::new(&obstacle.path.join("games"), writer.handle());

    let lock = library.claim_new_autosave().unwrap();
    library.store(&lock, Autosave::new(read_game(CYRILLIC_GAME), None));

    let entries = list_entries(&library);
    let listed_game = entries[0].game(Some(&library), &VariantCache::default()).unwrap();
    assert_eq!(main_line(&listed_game), "Bc2Cc2");
    assert_eq!(writer.handle().failures().len(), 1);

    // With the obstacle gone, the writer's next attempt succeeds, and it reports that as news.
    let (news_sender, news_receiver) = mpsc::channel();
    writer.handle().set_news_callback(move || {
        // The receiver may be gone if the test is ending.
        let _ = news_sender.send(());
    });
    fs::rename(&obstacle.path, obstacle.folder.path().join("aside")).unwrap();
    news_receiver.recv_timeout(WRITER_TIMEOUT).unwrap();

    let written_game = GameFile::open(&lock.path).unwrap().game(0).unwrap();
    assert_eq!(main_line(&written_game), "Bc2Cc2");
    assert_eq!(writer.handle().failures(), Vec::new());
}
