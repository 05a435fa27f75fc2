use std::fs;
use std::path::{Path, PathBuf};

use super::overwrite::inspect;
use super::{
    Autosave, EncodingChange, FileWriter, GameEntry, GameLog, Library, Lock, Placement, SaveTarget,
    SortOrder, SourceFile, save, select,
};
use crate::fixtures::{main_line, read_game};
use crate::notation::{GameFile, Written};

const OURS: &str = "[White \"Ерванд Müller\"] Bc2Cc2 {très bien}";

/// A file with these bytes, for as long as the folder is held.
fn file_of(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

/// Returns the game's index in the file, and the number of games there.
fn save_text(
    path: &Path,
    text: &str,
    placement: Placement,
    conversion: EncodingChange,
) -> Result<(usize, usize), String> {
    match save(path, &Written::of(&read_game(text)), &placement, conversion) {
        Ok(saved) => Ok((saved.source.index, saved.games_in_file)),
        Err(error) => Err(error.to_string()),
    }
}

fn save_ours(path: &Path, placement: Placement) -> Result<(usize, usize), String> {
    save_text(path, OURS, placement, EncodingChange::Refused)
}

fn update(path: &Path, index: usize) -> Placement {
    Placement::Update(SourceFile::new(path, &GameFile::open(path).unwrap(), index))
}

#[test]
fn the_other_games_keep_their_bytes_in_every_encoding_and_ours_reads_back() {
    let parts = [
        "% Club\n[White \"Jürgen\"]\n1. Aa2-Aa3 *\n\n\n",
        "[White \"B\"]\n1. Ab2Ab3 {ß}\n*",
        " \n[White \"Søren\"] ; hm\nAc2Ac3 1-0",
    ];
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [(&[u8], Encode); 6] = [
        (b"", |text| text.into()),
        (b"\xef\xbb\xbf", |text| text.replace('\n', "\r\n").into()),
        (b"", |text| text.replace('\n', "\r").into()),
        (b"", |text| text.replace('\n', "\r\n").chars().map(|c| c as u8).collect()),
        (b"\xff\xfe", |text| text.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        (b"\xfe\xff", |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ];
    let save_ours = |path: &Path, placement| {
        save_text(path, "[White \"Jörg Müller\"] Bc2Cc2 {très bien}", placement, EncodingChange::Refused)
    };
    for (mark, encode) in encodings {
        let (before, after) = ([mark, &encode(parts[0])].concat(), encode(parts[2]));
        let whole = [&before[..], &encode(parts[1]), &after].concat();
        let (_folder, path) = file_of(&whole);
        assert_eq!(save_ours(&path, Placement::Add), Ok((3, 4)));
        assert!(fs::read(&path).unwrap().starts_with(&whole));

        fs::write(&path, &whole).unwrap();
        assert_eq!(save_ours(&path, update(&path, 1)), Ok((1, 3)));
        let (bytes, ours) = (fs::read(&path).unwrap(), GameFile::open(&path).unwrap().game(1).unwrap());
        assert!(
            bytes.starts_with(&[before, encode("[White")].concat())
                && bytes.ends_with(&[encode("*"), after].concat()),
            "{mark:?}"
        );
        assert_eq!(
            (ours.tag("White"), &*ours.notes(ours.current()).comment),
            (Some("Jörg Müller"), "très bien")
        );
    }
}

#[test]
fn text_that_a_files_encoding_lacks_is_written_only_by_converting_the_file() {
    let old = b"[White \"J\xfcrgen M\xfcller\"]\r\n1. Aa2Aa3 *\r\n";
    let (_folder, path) = file_of(old);
    assert_eq!(save_ours(&path, Placement::Add), Err("it is in windows-1252, which has no `Е`".into()));
    assert_eq!(fs::read(&path).unwrap(), old);

    assert_eq!(save_text(&path, OURS, Placement::Add, EncodingChange::ToUtf8), Ok((1, 2)));
    let text = fs::read_to_string(&path).unwrap();
    assert!(
        text.starts_with("[White \"Jürgen Müller\"]\r\n1. Aa2Aa3 *\r\n\r\n[White \"Ерванд Müller\"]\r\n"),
        "{text}"
    );
}

#[test]
fn a_log_of_games_takes_the_files_encoding_and_refuses_a_file_of_another_kind() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let game = read_game(OURS);
    for (old, games) in [(utf16("\u{feff}1. Aa2Aa3 *"), 3), (utf16("\u{feff}"), 2), (Vec::new(), 2)] {
        let (_folder, path) = file_of(&old);
        let mut log = GameLog::open(&path, &game).unwrap();
        log.add(&game).unwrap();
        log.add(&game).unwrap();
        let file = GameFile::open(&path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(&old));
        assert_eq!(file.len(), games);
        assert_eq!(file.game(games - 1).unwrap().tag("White"), Some("Ерванд Müller"));
    }
    for old in
        [&br#"{"playedMoves": []}"#[..], br#"{"a": 1}"#, br#"(parent: "chess")"#, b"[White \"M\xfcller\"] *"]
    {
        let (_folder, path) = file_of(old);
        assert!(GameLog::open(&path, &game).is_err(), "{old:?}");
        assert_eq!(fs::read(&path).unwrap(), old);
    }
}

#[test]
fn a_file_that_mixes_encodings_keeps_them() {
    let (russian, german) =
        ("[White \"Ерванд\"]\n1. Aa2Aa3 *\n\n".as_bytes(), &b"[White \"M\xfcller\"]\n1. Aa2Aa3 *\n"[..]);
    let (_folder, path) = file_of([russian, german].concat());
    assert_eq!(save_ours(&path, Placement::Add), Ok((2, 3)));
    assert!(fs::read(&path).unwrap().starts_with(&[russian, german].concat()));
    assert_eq!(GameFile::open(&path).unwrap().game(2).unwrap().tag("White"), Some("Ерванд Müller"));
    assert_eq!(save_ours(&path, update(&path, 1)), Ok((1, 3)));
    assert!(fs::read(&path).unwrap().starts_with(russian));
}

#[test]
fn a_file_that_cannot_be_read_is_never_written_but_by_replacing_it() {
    let too_large = tempfile::NamedTempFile::new().unwrap();
    too_large.as_file().set_len(81_000_000).unwrap();
    let files =
        [&b"1. Aa2Aa3 *\n\n1. Ab2Ab3 *\n\0"[..], b"Milk, eggs and\na new chess clock.\n"].map(file_of);
    for (path, why) in
        [(&*files[0].1, "is not text"), (&*files[1].1, "no game"), (too_large.path(), "larger than 64 MB")]
    {
        let length = path.metadata().unwrap().len();
        assert!(
            matches!(inspect(path), SaveTarget::Unreadable { reason, bytes } if reason.contains(why) && bytes == length)
        );
        let source = SourceFile { path: path.into(), index: 0, fingerprint: 0, untouched: false };
        for placement in [Placement::Add, Placement::Update(source)] {
            assert!(save_ours(path, placement).unwrap_err().contains(why));
            assert_eq!(path.metadata().unwrap().len(), length);
        }
        assert_eq!((save_ours(path, Placement::Replace), inspect(path)), (Ok((0, 1)), SaveTarget::Games(1)));
    }
    assert_eq!(
        [inspect(&file_of(" \r\n").1), inspect(Path::new("/dev/null"))],
        [SaveTarget::Free, SaveTarget::Free]
    );
}

#[test]
fn nothing_is_added_that_would_spoil_the_file_for_reading() {
    let nearly_full = format!("1. Aa2Aa3 *\n{}", " ".repeat((64 << 20) - 20));
    for (text, why) in [("1. Aa2Aa3 *\n\n[Site \"No moves\"]\n", "run into"), (&nearly_full, "64 MB")] {
        let (_folder, path) = file_of(text);
        assert!(save_ours(&path, Placement::Add).unwrap_err().contains(why));
        assert!(fs::read(&path).unwrap() == text.as_bytes());
    }
}

#[test]
fn a_game_finds_its_place_though_others_have_been_put_before_it() {
    let (_folder, path) = file_of("1. Aa2Aa3 *\n\n1. Ab2Ab3 *\n");
    let placement = update(&path, 0);
    fs::write(&path, "1. Ac2Ac3 *\n\n1. Aa2Aa3 *\n\n1. Ab2Ab3 *\n").unwrap();
    assert_eq!(save_ours(&path, placement), Ok((1, 3)));
}

#[test]
fn a_source_of_format_1_still_finds_its_game() {
    let (_folder, path) = file_of("[White \"A\"] [Annotator \"B\"] 1. Aa2-Aa3 *");
    // FNV-1a, by a separate calculation, of the game as that format's writer put it.
    let source = ron::from_str("(path: \"games.pgn\", index: 0, fingerprint: 16770026871877904225)").unwrap();
    assert_eq!(save_ours(&path, Placement::Update(source)), Ok((0, 1)));
}

fn listed(library: &Library) -> Vec<GameEntry> {
    library.paths().iter().flat_map(|path| library.entries(path)).collect()
}

#[test]
fn the_library_is_searched_by_every_word_and_sorted_four_ways() {
    let (folder, writer) = (tempfile::tempdir().unwrap(), FileWriter::start());
    for (name, text) in [
        ("a.pgn", "[White \"Anna\"] [Black \"Ben\"] [Date \"2026.12.25\"] [Time \"19:00:00\"] Bc2Cc2 0-1"),
        (
            "b.PGN",
            "[White \"Ben\"] [Black \"Anna\"] [Date \"2026.12.25\"] [Time \"20:00:00\"] [Round \"2\"] [MatchScore \"1 0\"] Bc2Cc2 *",
        ),
        ("c.pgn", "[Event \"Consultation\"] [Date \"1912.??.??\"] [Variant \"five-board\"] ½-½"),
        // Without a date of its own: noon in Greenwich on 15 June 2020.
        ("1592222400000000-7.pgn", "[Variant \"three-standard\"] [RedLevel \"2\"] e2e4 0-0-1"),
        ("blank.pgn", "[White \"Anna\"] [Result \"*\"] *"),
        ("notes.txt", "1. Aa2Aa3"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let entries = listed(&Library::new(folder.path(), writer.handle()));
    let found = |search, order| {
        select(&entries, search, order).into_iter().map(|index| &entries[index]).collect::<Vec<_>>()
    };
    let rows = found("", SortOrder::Date)
        .into_iter()
        .map(|entry| [entry.name(), &entry.date, &entry.round, &entry.score, &entry.result].join("|"));
    let expected = [
        "Ben – Anna|25 December 2026|Game 2||Unfinished",
        "Anna – Ben|25 December 2026||0–1|Ben wins",
        "White – Black – Computer (novice)|15 June 2020||0–0–1|Computer wins",
        "Consultation|1912||½–½|Draw",
    ];
    // East of New Zealand it was the next day.
    assert_eq!(rows.map(|row| row.replace("16 June", "15 June")).collect::<Vec<_>>(), expected);
    let initials =
        |search, order| found(search, order).iter().map(|entry| &entry.name()[..1]).collect::<String>();
    assert_eq!([SortOrder::Name, SortOrder::Result].map(|order| initials("", order)), ["ABCW", "BAWC"]);
    assert!(found("", SortOrder::Variant).is_sorted_by_key(|entry| &entry.variant));
    assert_eq!(
        ["ANNA dec", "ben wins", "five 1912", "anna 1912"].map(|search| initials(search, SortOrder::Date)),
        ["BA", "A", "C", ""]
    );
    assert_eq!(
        ["anna wins", "game 2", "2026-12-25", "25.12.2026", "Ánna"]
            .map(|search| initials(search, SortOrder::Date)),
        ["", "B", "BA", "BA", "BA"]
    );
}

#[test]
fn a_game_that_a_window_holds_is_neither_renamed_nor_deleted() {
    let ((folder, path), writer) = (file_of("1. Aa2Aa3 *"), FileWriter::start());
    let library = Library::new(folder.path(), writer.handle());
    let lock = Lock::claim(&path).unwrap();
    assert!(
        Lock::claim(&path).is_none()
            && library.rename(&path, "Mine").is_err()
            && library.delete(&path).is_err()
    );
    drop(lock);
    let deleted = library.delete(&path).unwrap();
    fs::write(&path, "1. Ab2Ab3 *").unwrap();
    let restored = library.restore(&deleted).unwrap();
    assert_eq!(
        [path, restored].map(|path| fs::read_to_string(path).unwrap()),
        ["1. Ab2Ab3 *", "1. Aa2Aa3 *"]
    );
}

#[test]
fn a_game_that_cannot_be_written_is_still_listed_and_is_written_once_there_is_room() {
    let ((folder, obstacle), writer) = (file_of("in the way"), FileWriter::start());
    let library = Library::new(&obstacle.join("games"), writer.handle());
    let lock = library.claim_fresh().unwrap();
    library.store(&lock, Autosave::new(read_game(OURS), None));
    assert_eq!(main_line(&listed(&library)[0].game(Some(&library), &Default::default()).unwrap()), "Bc2Cc2");
    assert_eq!(writer.handle().failures().len(), 1);

    let (tell, news) = std::sync::mpsc::channel();
    writer.handle().on_news(move || _ = tell.send(()));
    fs::rename(&obstacle, folder.path().join("aside")).unwrap();
    news.recv_timeout(std::time::Duration::from_secs(300)).unwrap();
    assert_eq!(
        (main_line(&GameFile::open(&lock.path).unwrap().game(0).unwrap()), writer.handle().failures()),
        ("Bc2Cc2".into(), Vec::new())
    );
}
