//! The names in a class list, as a spreadsheet saves it.

use csv::{ReaderBuilder, StringRecord};

use crate::protocol::quoted;

/// A list of one column has no separator, and a comma in it is part of a name. The first stands for that.
const SEPARATORS: [u8; 5] = [0, b'|', b',', b';', b'\t'];

/// A line's number, and its cells.
type Row = (u64, StringRecord);

/// Each name with its line. Rows above the one that has the heading `column` are a title.
pub fn names(text: &str, column: &str) -> Result<Vec<(u64, String)>, String> {
    if text.contains('\0') {
        return Err("it is not a text file; have the spreadsheet save it as CSV UTF-8".into());
    }
    let is_heading = |cell: &str| plain(cell) == plain(column);
    let tables = SEPARATORS.into_iter().filter_map(|separator| {
        let rows = rows(text, separator);
        let start = rows.iter().position(|(_, cells)| cells.iter().any(is_heading))?;
        Some(rows[start..].to_vec())
    });
    let table = tables.min_by_key(|rows| (rows[0].0, std::cmp::Reverse(rows[0].1.len()))).ok_or_else(|| {
        let first = quoted(text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default());
        format!(
            "no column has the heading {column:?}; add it, or give the names' own with --column. It starts with {first}"
        )
    })?;
    let (line, headings) = &table[0];
    let [index] = (0..headings.len()).filter(|&index| is_heading(&headings[index])).collect::<Vec<_>>()[..] else {
        return Err(format!("line {line}: several columns have the heading {column:?}; change all but one"));
    };
    let mut names = Vec::new();
    // A long list may repeat its headings on each page.
    for (line, cells) in table.iter().filter(|(_, cells)| cells != headings) {
        if cells.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
            return Err(format!("line {line}: it has more cells than there are headings"));
        }
        names.push((*line, cells.get(index).unwrap_or_default().into()));
    }
    if names.is_empty() { Err(format!("there is no name under the heading {column:?}")) } else { Ok(names) }
}

/// Those that are not blank.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let numbered = |cells: StringRecord| {
        // A record's position is before the empty lines that lead up to it.
        let position = cells.position()?;
        let skipped =
            text.as_bytes().get(position.byte() as usize..)?.iter().take_while(|&&byte| byte == b'\n').count();
        Some((position.line() + skipped as u64, cells))
    };
    records.filter(|cells| cells.iter().any(|cell| !cell.is_empty())).filter_map(numbered).collect()
}

/// A heading without its case, spaces and punctuation.
fn plain(heading: &str) -> String {
    let is_kept = |&sign: &char| sign.is_alphanumeric() || sign.is_ascii() && SEPARATORS.contains(&(sign as u8));
    heading.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_however_it_was_saved() {
        for text in [
            "name\nAda\n\"Doe, Jane\"\n",
            "Name\nAda\nDoe, Jane",
            "id,Name ,mail\n1,Ada,a@b\n,,\n2,\"Doe, Jane\",\n",
            "sep=;\nClass 7b;;\n\nNr.;NAME;Note\n1;Ada;1,5\n2;Doe, Jane;2,0\n",
            "\"name\"\t\"notes\"\n Ada\u{a0}\t\"two\nlines\"\nname\tnotes\nDoe, Jane\t\n",
            "name,\nAda,\n\"Doe, Jane\",\n",
        ] {
            let names: Vec<_> = names(text, "name").unwrap().into_iter().map(|(_, name)| name).collect();
            assert_eq!(names, ["Ada", "Doe, Jane"], "{text:?}");
        }
    }

    #[test]
    fn a_fault_names_its_line_or_the_way_out() {
        assert_eq!(names("Title\n\nFull name,x\n\n\nAda,1\n", "full name"), Ok(vec![(6, "Ada".into())]));
        for (text, words) in [
            ("Ada\nBob\n", "--column"),
            ("name,class\nAda,7\nDoe, Jane,7\n", "line 3"),
            ("name,Name\nAda,Bob\n", "several columns"),
            ("name\n", "no name"),
            ("PK\u{3}\u{4}\0", "CSV"),
        ] {
            assert!(names(text, "name").unwrap_err().contains(words), "{text:?}");
        }
    }
}
