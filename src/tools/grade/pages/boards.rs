//! The checker's picture of three boards, in colour.

use crate::rules::{HEIGHT, WIDTH};
use crate::tools::html::{Html, html};

const CAPTIONS: [&str; 3] = ["Before", "Expected", "Received"];

/// Nothing, if the picture has no boards.
pub fn draw(picture: &[String]) -> Html {
    let rows: Vec<[Vec<&str>; 3]> = picture.iter().filter_map(|line| cells(line)).collect();
    if rows.is_empty() {
        return Html::default();
    }
    html!(
        "<div class='boards'>{}</div>\n<p class='muted legend'>The live piece is white, and its outline is where \
         <code>drop</code> says it lands. A red mark is beside each row that differs.</p>\n",
        (0..CAPTIONS.len()).map(|which| board(&rows, which)).collect::<Html>()
    )
}

/// Reads `19 | . : O |  | . # O |  | . . O | <`.
fn cells(line: &str) -> Option<[Vec<&str>; 3]> {
    let [_, before, _, expected, _, received, _] = line.split('|').collect::<Vec<_>>()[..] else { return None };
    Some([before, expected, received].map(|row| row.split_whitespace().collect()))
}

fn board(rows: &[[Vec<&str>; 3]], which: usize) -> Html {
    let mut parts = vec![html!("<rect class='well' width='{}' height='{}'/>", WIDTH, HEIGHT)];
    parts.extend((0..WIDTH).map(|x| html!("<text x='{}.5' y='{}.8'>{}</text>", x, HEIGHT, x)));
    parts.extend((1..WIDTH).map(|x| html!("<path d='M{} 0v{}'/>", x, HEIGHT)));
    for (y, row) in rows.iter().enumerate() {
        parts.push(html!("<path d='M0 {0}h{1}'/><text x='-.6' y='{0}.72'>{0}</text>", y, WIDTH));
        for (x, &symbol) in row[which].iter().enumerate().filter(|(_, symbol)| **symbol != ".") {
            let class = match symbol {
                "#" => "live",
                ":" => "ghost",
                letter => letter,
            };
            parts.push(html!("<rect class='{}' x='{}.08' y='{}.08' width='.84' height='.84'/>", class, x, y));
        }
        if which > 0 && row[1] != row[2] {
            parts.push(html!("<rect class='differs' x='{}.15' y='{}' width='.3' height='1'/>", WIDTH, y));
        }
    }
    html!(
        "<figure><figcaption>{0}</figcaption><svg viewBox='-1.2 0 11.8 21.1' role='img' aria-label='{0}'>{1}</svg></figure>",
        CAPTIONS[which],
        parts.into_iter().collect::<Html>()
    )
}
