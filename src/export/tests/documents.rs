//! Tests of what exported web pages, animations and rules sheets contain, and of cancelling an export.

use std::fs;

use super::{game_document, render, render_html};
use crate::exhibits::{Presentation, built_in_exhibits};
use crate::export::Document;
use crate::fixtures::{game, read_game};
use crate::rules::{Position, built_in_variants};

/// Returns the value of each attribute in `page` that follows `prefix`, which ends in the opening quote.
fn attribute_values<'a>(page: &'a str, prefix: &str) -> Vec<&'a str> {
    let texts_after_prefix = page.split(prefix).skip(1);
    texts_after_prefix.map(|text| text.split('"').next().unwrap()).collect()
}

#[test]
fn every_exhibit_is_a_page_with_a_section_for_each_step_and_nothing_to_fetch() {
    for info in built_in_exhibits() {
        let presentation = Presentation::open_built_in(&info.id).unwrap();
        let step_count = presentation.steps.len();
        let page = render_html(&Document::Presentation(Box::new(presentation)));

        assert_eq!(page.matches("<section ").count(), step_count, "{}", info.id);

        assert!(!page.contains(" src="));
        assert!(!page.contains("url(http"));
        assert!(!page.contains("@import"));

        // Every link leads to an element of the page itself.
        for link in attribute_values(&page, " href=\"") {
            let element_id = link.strip_prefix('#').expect(link);
            assert!(page.contains(&format!("id=\"{element_id}\"")), "{}: {element_id}", info.id);
        }
    }
}

#[test]
fn an_animation_has_a_frame_for_the_start_and_for_each_move() {
    let three_moves = game("raumschach", None, "Bc2Cc2 Dc4Cc4 Aa2Aa3");
    let file = render(&game_document(&three_moves), "gif");

    let decoder = gif::Decoder::new(file.as_slice()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.len(), 4);

    let every_frame_differs = frames.windows(2).all(|pair| pair[0].buffer != pair[1].buffer);
    assert!(every_frame_differs);
}

#[test]
fn a_players_text_stays_text_on_a_page() {
    let game_with_markup =
        read_game("[Event \"</title><img src=x>\"]\n1. Aa2Aa3 {</p><script>alert(1)</script> &amp;} *");
    let document = game_document(&game_with_markup);

    let page = render_html(&document);
    assert!(page.contains("&lt;/p&gt;&lt;script&gt;alert(1)&lt;/script&gt; &amp;amp;"));
    assert!(!page.contains("<img"));
    // The one script is the page's own, which steps through the game.
    assert_eq!(page.matches("<script").count(), 1);

    // A PDF is made from SVG, which the markup must not break either.
    assert!(render(&document, "pdf").starts_with(b"%PDF-"));
}

#[test]
fn a_page_tells_a_screen_reader_where_the_pieces_stand() {
    let rook_move = game("raumschach", Some("White: K Aa1, R Cc1. Black: K Ee5."), "Cc1Cc4");
    let page = render_html(&game_document(&rook_move));

    let labels = attribute_values(&page, "role=\"img\" aria-label=\"");
    let last_label = labels.last().unwrap();
    assert!(last_label.contains("R Cc4"), "{last_label}");
    assert!(last_label.contains("K Ee5"), "{last_label}");
}

#[test]
fn a_cancelled_export_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let document = Document::Presentation(Box::new(Presentation::open_built_in("five-board").unwrap()));
    let mut cancel_after_first_part = |parts_done: usize, _part_count: usize| parts_done < 1;

    for name in ["talk.html", "talk.pdf", "talk.gif"] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();

        let error = document.export(&path, &mut cancel_after_first_part).unwrap_err();
        assert!(error.contains("cancelled"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }

    // No temporary file is left beside the three.
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn every_variant_has_a_rules_sheet_that_names_its_pieces() {
    for variant in built_in_variants() {
        let page = render_html(&Document::Rules(variant.clone())).to_lowercase();
        for (_cell, piece) in Position::start(variant).pieces() {
            let name = &variant.piece(piece.kind).name;
            assert!(page.contains(&name.to_lowercase()), "{}: {name}", variant.id());
        }
    }
}
