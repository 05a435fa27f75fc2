mod long_texts;

use super::*;
use crate::fixtures::{game, read_game};

fn bytes(document: &Document, ending: &str) -> Vec<u8> {
    document.bytes(Some(ending), &mut |_, _| true).unwrap()
}

fn tour_of(game: &crate::rules::Game) -> Document {
    Document::Presentation(Box::new(Presentation::from_game(game)))
}

#[test]
fn every_exhibit_is_a_page_with_a_section_for_each_step_and_nothing_to_fetch() {
    for card in crate::exhibits::exhibits() {
        let tour = Presentation::open(&card.id).unwrap();
        let steps = tour.steps.len();
        let page = String::from_utf8(bytes(&Document::Presentation(Box::new(tour)), "html")).unwrap();
        assert_eq!(page.matches("<section ").count(), steps, "{}", card.id);
        assert!(!page.contains(" src=") && !page.contains("url(http") && !page.contains("@import"));
        for target in page.split(" href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()) {
            let id = target.strip_prefix('#').expect(target);
            assert!(page.contains(&format!("id=\"{id}\"")), "{}: {id}", card.id);
        }
    }
}

#[test]
fn an_animation_has_a_frame_for_the_start_and_for_each_move() {
    let file = bytes(&tour_of(&game("raumschach", None, "Bc2Cc2 Dc4Cc4 Aa2Aa3")), "gif");
    let frames: Vec<_> = gif::Decoder::new(&file[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 4);
    assert!(frames.windows(2).all(|pair| pair[0].buffer != pair[1].buffer));
}

#[test]
fn a_players_text_stays_text_on_a_page() {
    let game =
        read_game("[Event \"</title><img src=x>\"]\n1. Aa2Aa3 {</p><script>alert(1)</script> &amp;} *");
    let page = String::from_utf8(bytes(&tour_of(&game), "html")).unwrap();
    assert!(page.contains("&lt;/p&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp;amp;"));
    assert!(page.matches("<script").count() == 1 && !page.contains("<img"));
    assert!(bytes(&tour_of(&game), "pdf").starts_with(b"%PDF-"));
}

#[test]
fn a_page_tells_a_screen_reader_where_the_pieces_stand() {
    let game = game("raumschach", Some("White: K Aa1, R Cc1. Black: K Ee5."), "Cc1Cc4");
    let page = String::from_utf8(bytes(&tour_of(&game), "html")).unwrap();
    let label = page.rsplit("role=\"img\" aria-label=\"").next().unwrap().split('"').next().unwrap();
    assert!(label.contains("R Cc4") && label.contains("K Ee5"), "{label}");
}

#[test]
fn a_cancelled_export_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let document = Document::Presentation(Box::new(Presentation::open("five-board").unwrap()));
    for name in ["talk.html", "talk.pdf", "talk.gif"] {
        let path = folder.path().join(name);
        std::fs::write(&path, "old").unwrap();
        assert!(document.export(&path, &mut |done, _| done < 1).unwrap_err().contains("cancelled"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn every_variant_has_a_rules_sheet_that_names_its_pieces() {
    for variant in crate::rules::built_in_variants() {
        let page =
            String::from_utf8(bytes(&Document::Rules(variant.clone()), "html")).unwrap().to_lowercase();
        for (_, piece) in crate::rules::Position::start(variant).pieces() {
            let name = &variant.piece(piece.kind).name;
            assert!(page.contains(&name.to_lowercase()), "{}: {name}", variant.id());
        }
    }
}
