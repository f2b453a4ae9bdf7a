//! The areas that a server gets points in, and how many each has.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use strum::IntoStaticStr;

use super::rule::Rule;

const MOST_POINTS: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Area {
    #[default]
    Protocol,
    Moves,
    Turns,
    Drops,
    Clears,
    GameOver,
    Clock,
}

impl Area {
    pub const ALL: [Area; 7] =
        [Area::Protocol, Area::Moves, Area::Turns, Area::Drops, Area::Clears, Area::GameOver, Area::Clock];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn of(rule: Rule) -> Area {
        match rule {
            Rule::Format | Rule::Connection | Rule::Start | Rule::Private | Rule::Ignored => Area::Protocol,
            Rule::Move | Rule::Fall => Area::Moves,
            Rule::Turn => Area::Turns,
            Rule::DropDistance | Rule::Lock | Rule::Next => Area::Drops,
            Rule::Clear => Area::Clears,
            Rule::GameOver | Rule::AfterEnd => Area::GameOver,
            Rule::Clock | Rule::ClockKeys | Rule::ClockStart => Area::Clock,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Points([f64; Area::ALL.len()]);

impl Points {
    pub fn of(&self, area: Area) -> f64 {
        self.0[area as usize]
    }

    pub fn total(&self) -> f64 {
        sum(self.0)
    }
}

/// Without the stray digits that adding tenths leaves.
pub fn sum(points: impl IntoIterator<Item = f64>) -> f64 {
    (points.into_iter().sum::<f64>() * 1e6).round() / 1e6
}

impl Default for Points {
    fn default() -> Points {
        Points([15.0, 10.0, 20.0, 15.0, 15.0, 10.0, 15.0])
    }
}

/// Reads `turns=30,clock=0`. The other areas keep their points.
impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Points, String> {
        let (mut points, mut given) = (Points::default(), Vec::new());
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let (name, number) = part.split_once('=').ok_or(format!("{part:?} is not AREA=POINTS, as in turns=30"))?;
            let (name, number) = (name.trim(), number.trim());
            let Some(area) = Area::ALL.into_iter().find(|area| area.name().eq_ignore_ascii_case(name)) else {
                return Err(format!("{name:?} is no area. They are {}", Area::ALL.map(Area::name).join(", ")));
            };
            if given.contains(&area) {
                return Err(format!("{name} is given twice"));
            }
            given.push(area);
            let value = number.parse().ok().filter(|value| (0.0..=MOST_POINTS).contains(value));
            points.0[area as usize] = value.ok_or(format!("{number:?} is not a number from 0 to {MOST_POINTS}"))?;
        }
        if points.total() > 0.0 { Ok(points) } else { Err("no area has any points".into()) }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Area::ALL.map(|area| format!("{}={}", area.name(), self.of(area))).join(","))
    }
}
