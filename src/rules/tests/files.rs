//! Sound variant files: those that ship, those in the manual, and the ways in which people type them.

use std::path::{Path, PathBuf};

use super::*;

const MANUAL: &str = include_str!("../../../docs/variants.md");

pub(super) fn shipped() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("variants");
    let entries = [root.join("examples"), root].into_iter().flat_map(|folder| folder.read_dir().unwrap());
    let mut paths: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| crate::storage::is_variant_file(path))
        .collect();
    paths.sort();
    paths
}

#[test]
fn every_shipped_file_is_sound_and_has_a_full_card() {
    assert_eq!(shipped().len(), built_in_ids().len());
    for path in shipped() {
        let variant = crate::storage::load_variant(&path).unwrap().build(&[]).unwrap();
        let (about, id) = (&variant.about, variant.id());
        assert!(about.name != id && about.provenance.is_some() && !about.notes.is_empty(), "{id}");
        assert!(about.summary.ends_with('.') && about.summary.split(". ").count() == 2, "{id}");
        for choice in variant.options.iter().flat_map(|option| &option.choices) {
            assert!(choice.provenance.is_some() && !choice.about.is_empty(), "{id}: {}", choice.key);
        }
    }
}

#[test]
fn every_combination_of_choices_can_be_played() {
    let mut count = 0;
    for base in built_in_ids().into_iter().map(variant) {
        let mut combinations = vec![Choices::new()];
        for option in &base.options {
            let pairs = option.choices.iter().map(|choice| (option.key.clone(), choice.key.clone()));
            let extended =
                |pair: (String, String)| combinations.iter().map(move |c| [c, &[pair.clone()][..]].concat());
            combinations = pairs.flat_map(extended).collect();
        }
        for choices in combinations {
            let variant = base.definition.build(&choices).unwrap();
            assert_eq!((variant.choices(), Position::start(&variant).outcome()), (choices, None));
            count += 1;
        }
    }
    assert!(count >= 21 + 48 + 3 + 2 * 48 + 2 + 6 * 4);
}

#[test]
fn the_sample_of_format_1_keeps_its_meaning() {
    let two = written(EVERY_FIELD);
    let about = &two.about;
    assert_eq!((&*about.name, about.year, about.notes.len()), ("Every field", Some(2026), 3));
    let warden = two.piece(kind(&two, 'W'));
    assert_eq!((&*warden.name, &*warden.model, warden.value), ("warden", "rook", 2));
    assert_eq!(two.board.display_name(cell(&two, "Bc3")), "IIc3");
    assert_eq!([White, Black].map(|player| homes(&two, player, 'Q')), [set(""), set("Ba5")]);
    assert_eq!([White, Black].map(|player| two.army(player).reserve.len()), [2, 1]);
    assert_eq!([White, Black].map(|p| two.army(p).promotes.iter().filter(|&&on| on).count()), [8, 16]);
    assert_eq!(two.promotions, ['Q', 'W'].map(|letter| kind(&two, letter)));
    assert!(two.game_rules.recruit && two.game_rules.en_passant);
    let game = Game::new(Position::start(&two));
    assert_eq!(targets(&game, "Ad1"), set("Ac1 Bd1 Bc2 Be2"));
    assert_eq!(targets(&game, "Ab1"), set("Bd1"));
    assert_eq!(targets(&game, "Ab2"), set("Ab3 Ab4 Bb2"));
    assert_eq!(letter_on(&game.after("Ae1Ag1"), "Af1"), Some('R'));

    let three = two.definition.build(&about.presets[0].choices).unwrap();
    assert_eq!((three.shape, three.game_rules.ending), (Some(SurfaceShape::Dome), MateRule::LastStanding));
    assert_eq!(three.order, [White, Red, Black]);
    assert_eq!(Player::ALL.map(|player| three.army(player).reserve.len()), [2, 1, 0]);
    assert_eq!(homes(&three, Red, 'K'), set("u1"));
}

#[test]
fn the_sample_and_the_manual_cover_every_field() {
    // A key that is like no other draws the whole list of those that its table knows.
    let tables = r#"xxxx: 1, pieces: {"R": (xxxx: 1, moves: [(xxxx: 1)])}, black: (xxxx: 1), shape: (xxxx: 1),
        options: {"o": (xxxx: 1, choices: {"a": (xxxx: 1)})}, presets: {"P": (xxxx: 1)}"#;
    let faults = load(child(tables)).unwrap_err();
    let lists: Vec<_> = faults.lines().filter_map(|line| line.split_once("`xxxx`; choose from ")).collect();
    assert_eq!(lists.len(), 8);
    for key in lists.iter().flat_map(|(_, keys)| keys.split(", ")) {
        let is_used = |sample: &&str| sample.contains(&format!("{key}: "));
        assert!([EVERY_FIELD, MORE_FIELDS, STACKED_FIELDS].iter().any(is_used), "the samples lack `{key}`");
        assert!(MANUAL.contains(&format!("`{key}`")), "the manual lacks `{key}`");
    }
}

#[test]
fn the_manuals_examples_do_what_it_says() {
    let texts: Vec<_> =
        MANUAL.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap().trim()).collect();
    assert_eq!(texts[0].lines().count(), 10);
    let variants: Vec<_> = texts.into_iter().map(written).collect();
    let [little, inherited, pawn, archers, uneven, forced, rafts, portals, walled, band] = &variants[..]
    else {
        panic!("an example has no test")
    };

    assert_eq!([White, Black].map(|player| homes(little, player, 'K')), [set("Ab1"), set("Dc4")]);
    let game = Game::new(Position::start(little));
    assert_eq!((game.position().pieces().count(), game.outcome()), (32, None));
    assert_eq!(targets(&game, "Bc1"), set("Ab3 Ad3 Cb3 Cd3 Ca2 Db2 Dd2"));
    assert_eq!(letter_on(&game.after("Bc1Cb3 Dc3Cb3"), "Cb3"), Some('P'));

    assert_eq!((inherited.kind_lettered('U'), reach(inherited, 'N', "Cc3").len()), (None, 24 + 16));
    assert_eq!([homes(uneven, Black, 'P'), homes(uneven, Black, 'Q')], [set(""), set("Dc5 Ee5")]);
    let among = |variant, pieces: &str| {
        Game::new(position(variant, &format!("White: K Aa1. Black: K Ee5. {pieces}")))
    };
    let prey = "White: P Bc2. Black: N Bb3, N Bd3, N Cb4, N Cd3, N Cc3.";
    assert_eq!(targets(&among(pawn, prey), "Bc2"), set("Bc3 Cc2 Bc4 Dc2 Bb3 Bd3 Cd3"));
    let promotes = |cell: &Cell| pawn.promotes(Piece::new(Black, kind(pawn, 'P')), *cell);
    assert_eq!(
        names(pawn, pawn.board.cells().filter(promotes)),
        set("Aa1 Ab1 Ac1 Ad1 Ae1 Ba1 Bb1 Bc1 Bd1 Be1")
    );
    assert_eq!(
        ["Ab2", "Cc3"].map(|from| targets(&among(archers, &format!("White: R {from}.")), from).len()),
        [12, 24]
    );
    let shot = among(archers, "White: R Ac1, U Cb2. Black: N Ac3, Q Cb3.").after("Ac1Ac3");
    assert_eq!(targets(&shot, "Cb3"), set(""));
    let taken = among(archers, "White: R Cc1. Black: N Cc3.").after("Cc1Cc3");
    assert_eq!([letter_on(&taken, "Cc1"), letter_on(&taken, "Cc3")], [Some('R'), None]);
    let last_knight = Game::new(position(forced, "White: K a1, N c3. Black: K h8, N d5."));
    assert_eq!(moves(&last_knight), set("Ac3Ad5"));
    assert!(matches!(last_knight.after("c3d5").outcome(), Some(Outcome::Win { winner: White, .. })));
    assert_eq!(letter_on(&Game::new(Position::start(rafts)).after("R1-R2"), "b4R2"), Some('Q'));
    assert_eq!(letter_on(&Game::new(Position::start(portals)).after("a2a4"), "h5"), Some('P'));
    let fortress = walled.definition.build(&walled.about.presets[0].choices).unwrap();
    assert_eq!([walled, &fortress].map(|variant| homes(variant, White, 'P').len()), [10, 15]);
    assert!(reach(band, 'K', "a2").contains("h7"));
}

#[test]
fn a_child_merges_tables_replaces_lists_and_has_the_last_word_over_a_choice() {
    let variant =
        written(r#"(parent: "five-board", pieces: {"R": (moves: ["bishop"])}, regions: {"pawns": "Cc1"})"#);
    assert_eq!((&*variant.piece(kind(&variant, 'R')).name, reach(&variant, 'R', "Cc3").len()), ("rook", 24));
    assert_eq!((&*variant.about.name, variant.about.year, variant.about.presets.len()), ("mine", None, 0));
    let chosen = variant.definition.build(&[("setup".into(), "b".into())]).unwrap();
    assert_eq!([homes(&chosen, White, 'P'), homes(&chosen, White, 'N')], [set("Cc1"), set("Ab1")]);
}

#[test]
fn none_takes_a_common_rule_away_from_one_player() {
    let variant = written(r#"(parent: "tabula-rasa", black: (reserve: None, army: {"Aa1": "K"}))"#);
    assert_eq!([White, Black].map(|player| variant.army(player).reserve.len()), [15, 0]);
    let variant = written(&child(r#"black: (flip: None, army: {"pawns": None})"#));
    assert_eq!([homes(&variant, Black, 'P'), homes(&variant, Black, 'K')], [set(""), set("Ac5")]);
    // An option that happens to be called `black` is not a player.
    let variant = written(r#"(parent: "four-board", options: {"black": (choices: {"reflected": None})})"#);
    assert_eq!(homes(&variant, Black, 'K'), set("Cb4"));
}

#[test]
fn any_spelling_of_ron_and_any_encoding_gives_the_same_variant() {
    let plain = "(parent: \"raumschach\",\nname: \"Würfel\",\npieces: {\"R\": (moves: [(leap: (2, 1, 1))])})";
    let commented = plain.replace(' ', "/* a /* b */ */").replace(',', "// c, (\n,").replace(')', "/* ) */)");
    let spellings = [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        format!("// Old Mac line ends\r{}", plain.replace('\n', "\r")),
        format!("{plain} // no line break after this"),
        plain.replace(' ', "\u{a0}"),
        plain.replace("name", "inventor: None, name").replace("leap", "only: None, leap"),
        format!("/* first */ {commented}"),
        format!("Variant{}", plain.replace("(moves", "Piece (moves")),
        format!("#![enable(implicit_some)]\n{}", plain.replace("\"Würfel\"", "Some(r#\"Würfel\"#)")),
        plain.replace("\"R\"", "'R'").replace("(2, 1, 1)", "[+2, 0x1, 1,]"),
        r#"{"parent": "raumschach", "name": "Würfel", "pieces": {R: {"moves": [{"leap": [2, 1, 1]}]}}}"#
            .into(),
    ];
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = plain.chars().map(|c| c as u8).collect();
    for bytes in spellings.map(String::into_bytes).into_iter().chain([utf16, windows]) {
        let variant =
            load(&bytes).unwrap_or_else(|faults| panic!("{}\n{faults}", String::from_utf8_lossy(&bytes)));
        assert_eq!((&*variant.about.name, reach(&variant, 'R', "Aa1")), ("Würfel", set("Bc2 Bb3 Cb2")));
    }
}

#[test]
fn a_model_defaults_to_the_name_and_need_not_exist() {
    let variant = written(&child(
        r#"pieces: {"R": (model: "dragon"), "Z": (name: "Zebra", moves: []), "X": (name: " ", moves: [])}"#,
    ));
    assert_eq!(['R', 'Z'].map(|letter| &*variant.piece(kind(&variant, letter)).model), ["dragon", "zebra"]);
    assert_eq!(variant.piece(kind(&variant, 'X')).name, "piece X");
}

#[test]
fn an_axis_may_have_one_cell() {
    let line = written(r#"(parent: "basic", size: (1, 8), army: {"1": "K", "2": "R"})"#);
    assert_eq!(moves(&Game::new(Position::start(&line))), set("a2a3 a2a4 a2a5 a2a6 a2a7"));
    let tower = written(r#"(parent: "basic", size: (1, 1, 5), army: {"A": "K"}, black: (flip: [Level]))"#);
    assert_eq!(moves(&Game::new(Position::start(&tower))), set("Aa1Ba1"));
}

#[test]
fn a_parent_lies_beside_its_child_unless_a_game_carries_both() {
    let folder = tempfile::tempdir().unwrap();
    let (up, child) = (r#"(parent: "chess")"#, r#"(parent: "../up")"#);
    std::fs::create_dir(folder.path().join("below")).unwrap();
    std::fs::write(folder.path().join("up.ron"), up).unwrap();
    std::fs::write(folder.path().join("below/child.ron"), child).unwrap();
    let faults =
        crate::storage::load_variant(&folder.path().join("below/child.ron")).unwrap_err().to_string();
    assert!(faults.contains("child.ron:1:10: a parent is built in or lies beside this file"), "{faults}");
    assert!(Definition::carried("child", &[child.into(), up.into()]).is_ok());
}
