use super::picture;
use crate::rules::board::BadBoard;
use crate::rules::tiles::BadTiles;
use crate::rules::{Board, TileList, Tiles};

#[test]
fn tile_lists_are_read_as_people_type_them() {
    for text in ["2,1", "I O", "io", "2,1,", " 2 , o ", "21", "I\tO\r\n", "I,\u{a0}O", "[2, 1]", "('I', 'O')"] {
        let mut tiles = Tiles::list(text.parse().unwrap());
        assert_eq!([(); 5].map(|()| tiles.draw().letter()), ['I', 'O', 'I', 'O', 'I'], "{text:?}");
    }
}

#[test]
fn a_bad_tile_list_says_what_is_wrong() {
    let error = |text: &str| text.parse::<TileList>().unwrap_err();
    assert_eq!(error(" , "), BadTiles::Empty);
    for (text, wrong) in [("10", '0'), ("8", '8'), ("IX", 'X'), ("-1", '-'), ("ı", 'ı')] {
        assert_eq!(error(text), BadTiles::Shape(wrong));
    }
}

#[test]
fn a_board_rests_on_the_floor_and_stores_x_as_code_1() {
    let board: Board = "t........z / #x.......I".parse().unwrap();
    assert_eq!(picture(&board), ["T........Z", "OO.......I"]);
    assert_eq!(serde_json::to_value(board.visible()[19]).unwrap(), 0o1100000002);
}

#[test]
fn a_bad_board_says_which_row_is_wrong() {
    let error = |text: &str| text.parse::<Board>().unwrap_err();
    assert_eq!(error(&["X........."; 41].join("/")), BadBoard::TooTall);
    assert_eq!(error("........../..."), BadBoard::Width(2));
    assert_eq!(error("..........."), BadBoard::Width(1));
    assert_eq!(error("....é....."), BadBoard::Cell(1, 'é'));
    assert_eq!(error("........../OITLJSZXXX"), BadBoard::Full(2));
}
