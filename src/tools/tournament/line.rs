//! One entrant's name and kind, as people type them and as spreadsheets save them.

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('“', '”'), ('„', '“'), ('‘', '’')];

/// Without the empty cells of its row, or quotes around it all.
pub fn clean(line: &str) -> String {
    unquote(line.trim_matches(|character| is_blank(character) || SEPARATORS.contains(&character)))
}

/// The name and the kind of a clean line: `NAME=KIND`, or a row of those two cells.
pub fn split(line: &str, is_kind: fn(&str) -> bool) -> Option<(String, String)> {
    let in_cells = |separator: char| {
        let mut reader = csv::ReaderBuilder::new();
        let row =
            reader.has_headers(false).delimiter(separator as u8).from_reader(line.as_bytes()).records().next()?.ok()?;
        let [name, kind] =
            row.iter().map(unquote).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().try_into().ok()?;
        // Otherwise the line may be two entrants.
        (is_kind(&kind) && !is_kind(&name) && !name.contains('=')).then_some((name, kind))
    };
    SEPARATORS.into_iter().find_map(in_cells).or_else(|| {
        let (name, kind) = line.split_once('=')?;
        Some((unquote(name), unquote(kind)))
    })
}

/// A byte-order mark starts each part of a file that was joined from several.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{2060}')
}

/// Inside its own kind of quotes, a quote is doubled.
fn unquote(text: &str) -> String {
    let text = text.trim_matches(is_blank);
    let inside = |(open, close): (char, char)| {
        let (inside, doubled) = (text.strip_prefix(open)?.strip_suffix(close)?, String::from_iter([close; 2]));
        let is_whole = !inside.replace(&doubled, "").contains(close);
        is_whole.then(|| inside.replace(&doubled, &close.to_string()).trim_matches(is_blank).into())
    };
    QUOTES.into_iter().find_map(inside).unwrap_or_else(|| text.into())
}
