//! One student's result. It is `report.json`, from which a later run can make every other output again.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::tools::check::{Area, Marks, Points};

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Report {
    #[serde(default)]
    pub version: u32,
    #[serde(default)]
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    pub trouble: Option<String>,
    /// It took at least one game.
    #[serde(default)]
    pub started: bool,
    pub areas: Vec<AreaScore>,
    pub mend_first: Option<String>,
    pub differences: Vec<Fault>,
    pub notes: Vec<String>,
    /// The last lines that it printed.
    #[serde(default)]
    pub output: Vec<String>,
    #[serde(default)]
    pub origin: Origin,
    /// The other keys of `check --all --json`.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// What was graded. The last two are fingerprints.
#[derive(Default, Serialize, Deserialize)]
pub struct Origin {
    pub folder: String,
    pub files: String,
    pub settings: String,
}

#[derive(Serialize, Deserialize)]
pub struct AreaScore {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    pub out_of_reach: bool,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

/// One of the checker's differences.
#[derive(Serialize, Deserialize)]
pub struct Fault {
    #[serde(default)]
    pub area: String,
    pub kind: String,
    pub title: String,
    pub rule: String,
    pub detail: String,
    pub tiles: String,
    pub keys: Vec<Vec<String>>,
    pub expected: Option<Value>,
    pub received: Option<String>,
    pub picture: Vec<String>,
    /// The name of its replay file.
    pub replay: Option<String>,
    /// That file's content, until it is saved.
    #[serde(skip)]
    pub recording: Vec<u8>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Report {
    /// Without `marks`, every area is out of reach.
    pub fn new(name: &str, origin: Origin, marks: Option<&Marks>, points: &Points) -> serde_json::Result<Report> {
        let unreached =
            |area: Area| json!({"name": area, "score": 0, "max_score": points.of(area), "out_of_reach": true});
        let checked = marks.map(serde_json::to_value).transpose()?.unwrap_or_else(|| {
            let areas = Area::ALL.map(unreached);
            json!({"ok": false, "score": 0, "max_score": points.total(), "areas": areas, "differences": [], "notes": []})
        });
        let mut report: Report = serde_json::from_value(checked)?;
        let differences = marks.iter().flat_map(|marks| &marks.differences);
        for (number, (fault, difference)) in (1..).zip(report.differences.iter_mut().zip(differences)) {
            fault.area = difference.area.name().into();
            if let Some(recording) = difference.replay() {
                fault.replay = Some(format!("fault-{number}.json"));
                fault.recording = recording;
            }
        }
        Ok(Report { version: VERSION, name: name.into(), started: marks.is_some(), origin, ..report })
    }

    pub fn faults_in<'a>(&'a self, area: &'a AreaScore) -> impl Iterator<Item = &'a Fault> {
        self.differences.iter().filter(|fault| fault.area == area.name)
    }

    /// One line on why the area has its points.
    pub fn verdict(&self, area: &AreaScore) -> String {
        let titles: Vec<_> = self.faults_in(area).map(|fault| fault.title.as_str()).collect();
        match () {
            () if !titles.is_empty() => titles.join("; "),
            () if !self.started => "Not judged, since the server took no game".into(),
            () if area.out_of_reach => "Not judged, since a fault keeps it out of reach".into(),
            () if area.score < area.max_score => "Judged only in part".into(),
            () => "No fault".into(),
        }
    }
}

impl Fault {
    /// A line for each piece, with `left left left` as `left*3`.
    pub fn pieces(&self) -> Vec<String> {
        let run = |run: &[String]| if run.len() == 1 { run[0].clone() } else { format!("{}*{}", run[0], run.len()) };
        let line = |(number, (keys, letter)): (usize, (&Vec<String>, char))| {
            let runs: Vec<_> = keys.chunk_by(String::eq).map(run).collect();
            format!("piece {number}, {letter}: {}", if runs.is_empty() { "none yet".into() } else { runs.join(" ") })
        };
        (1..).zip(self.keys.iter().zip(self.tiles.chars())).map(line).collect()
    }

    /// The expected message and the received one, with their labels, unless the fault is not in one message.
    pub fn messages(&self) -> Vec<(&'static str, String)> {
        let both = [("Expected", self.expected.as_ref().map(as_sent)), ("Received", self.received.clone())];
        let shown = both.into_iter().filter(|(_, message)| message.is_some() || !self.picture.is_empty());
        shown.map(|(label, message)| (label, message.unwrap_or("no message".into()))).collect()
    }
}

/// With the keys in the protocol's order, and not the alphabet's.
fn as_sent(message: &Value) -> String {
    let pair = |key: &str| Some(format!("\"{key}\":{}", message.get(key)?));
    format!("{{{}}}", ["live", "next", "board", "event"].into_iter().filter_map(pair).collect::<Vec<_>>().join(","))
}
