//! The report for people.

use std::fmt::{self, Display, Formatter};

use comfy_table::{Table, presets};

use super::difference::{Difference, Played};
use super::marking::Marks;
use super::report::Report;
use crate::protocol::json;

const COLUMNS: usize = 100;
const LABEL: usize = 10;
const PIECES_SHOWN: usize = 6;
const MISSING_SHOWN: usize = 3;

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.heading(f)?;
        let (reached, total) =
            self.coverage.iter().fold((0, 0), |sum, group| (sum.0 + group.reached, sum.1 + group.total));
        match &self.difference {
            Some(difference) => writeln!(f, "{difference}")?,
            None => writeln!(f, "{}\n", self.table().trim_fmt())?,
        }
        self.notes.iter().try_for_each(|note| paragraph(f, "Note", note))?;
        match self.ok {
            true if reached == total => writeln!(f, "No difference. All {total} cases were reached."),
            true => writeln!(f, "No difference in the {reached} of {total} cases that were reached."),
            false => writeln!(f, "The check stopped at this difference, with {reached} of {total} cases reached."),
        }
    }
}

impl Display for Marks {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.report.heading(f)?;
        for (number, fault) in (1..).zip(&self.differences) {
            writeln!(f, "Fault {number} of {}, in {}: {}.", self.differences.len(), fault.area.name(), fault.title)?;
            writeln!(f, "{fault}")?;
        }
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(["Area", "Points", "Cases right", "Faults"]);
        for area in &self.areas {
            let faults = (1..).zip(&self.differences).filter(|(_, fault)| fault.area == area.name);
            let faults: Vec<String> = faults.map(|(number, _): (u32, _)| number.to_string()).collect();
            let cases =
                if area.out_of_reach { "out of reach".into() } else { format!("{} of {}", area.right, area.cases) };
            table.add_row([
                area.name.name().into(),
                format!("{} of {}", area.score, area.max_score),
                cases,
                faults.join(", "),
            ]);
        }
        writeln!(f, "{}\n", table.trim_fmt())?;
        self.mend_first.iter().chain(&self.report.notes).try_for_each(|note| paragraph(f, "Note", note))?;
        writeln!(f, "Score: {} of {}.", self.score, self.max_score)
    }
}

impl Report {
    fn heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Report { address, seconds, games, pieces, messages, .. } = self;
        writeln!(f, "Checked {address} for {seconds:.1} s. Games: {games}. Pieces: {pieces}. Messages: {messages}.\n")
    }

    fn table(&self) -> Table {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(["Cases", "Reached", "Not reached"]);
        for group in &self.coverage {
            let mut missing: Vec<String> = group.missing.iter().take(MISSING_SHOWN).cloned().collect();
            if group.missing.len() > MISSING_SHOWN {
                missing.push(format!("and {} more", group.missing.len() - MISSING_SHOWN));
            }
            table.add_row([group.name.into(), format!("{} of {}", group.reached, group.total), missing.join(", ")]);
        }
        table
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.game, self.open_games) {
            (Some(game), open @ 2..) => writeln!(f, "A difference in game {game}, one of {open} that were open.\n")?,
            (Some(game), _) => writeln!(f, "A difference in game {game}.\n")?,
            (None, _) => writeln!(f, "A difference.\n")?,
        }
        paragraph(f, "Rule", &self.rule)?;
        paragraph(f, "Seen", &self.detail)?;
        let hidden = self.keys.len().saturating_sub(PIECES_SHOWN);
        if hidden > 0 {
            paragraph(f, "Keys", &format!("The last {PIECES_SHOWN} pieces; --replay FILE saves the whole game."))?;
        }
        for (number, (keys, letter)) in self.keys.iter().zip(self.tiles.chars()).enumerate().skip(hidden) {
            let label = if number == 0 { "Keys" } else { "" };
            let keys = if keys.is_empty() { "none yet".into() } else { runs(keys) };
            paragraph(f, label, &format!("piece {}, {letter}: {keys}", number + 1))?;
        }
        for (label, message) in [("Expected", &self.expected.as_ref().map(json)), ("Received", &self.received)] {
            if message.is_some() || !self.picture.is_empty() {
                writeln!(f, "{label:LABEL$}{}", message.as_deref().unwrap_or("no message"))?;
            }
        }
        if !self.picture.is_empty() {
            writeln!(f, "\n{}", self.picture.join("\n"))?;
        }
        Ok(())
    }
}

/// Writes `left left left` as `left*3`.
fn runs(keys: &[Played]) -> String {
    let run = |run: &[Played]| match run.len() {
        1 => run[0].cause.to_string(),
        times => format!("{}*{times}", run[0].cause),
    };
    keys.chunk_by(|a, b| a.cause == b.cause).map(run).collect::<Vec<_>>().join(" ")
}

fn paragraph(f: &mut Formatter<'_>, label: &str, text: &str) -> fmt::Result {
    let mut line = format!("{label:LABEL$}");
    for word in text.split(' ') {
        if line.len() > LABEL && line.len() + word.len() > COLUMNS {
            writeln!(f, "{}", line.trim_end())?;
            line = " ".repeat(LABEL);
        }
        line = line + word + " ";
    }
    writeln!(f, "{}", line.trim_end())
}
