//! Openers, which the search cannot judge. They cover cells on purpose, for T-spins that lie beyond the previews.

use std::array::from_fn;

use super::sight::{Aim, Sight};
use crate::bots::COLUMNS;
use crate::bots::expert::field::Field;

/// An opener may take almost any form, so long as it stays this low and covers no more cells than this.
const MOST_HEIGHT: u8 = 7;
const MOST_HOLES: u32 = 6;
const BAG: u64 = 7;

/// What the well-known openers with deep slots build, upper row first. Each may also be mirrored.
/// A `.` stays empty for a T, a `#` is filled, a `+` may be covered until a piece slides in, and a `-` is free.
#[rustfmt::skip]
const FORMS: &[&[&str]] = &[
    // The DT cannon.
    &["..++++++++",
      "...+++++++",
      "++.+++++++",
      "+..+++++++",
      "+...++++++",
      "++.##+++++",
      "++.#####++"],
    // A triple over a double: Gamushiro and PC-spin.
    &["++++++----",
      "++...+++++",
      "++.+++++++",
      "++..++++++",
      "##.+++++++",
      "###.###+++"],
    // The same, one column further in: Honey Cup and Mountainous Stacking.
    &["++++------",
      "++++------",
      "+++++++---",
      "+++...++++",
      "+++.++++++",
      "+++..+++++",
      "+##.++++++",
      "####.##+++"],
    // The C-spin.
    &["++..------",
      "+...++++++",
      "+.++++++++",
      "+..+++++++",
      "+.####++++",
      "++.#######"],
    // The BT cannon.
    &["----++..--",
      "++++++...-",
      "++++++.+++",
      "++++++..++",
      "###++...##",
      "######.###",
      "#######.##"],
    // Hachispin.
    &["++++++++--",
      "++++++++++",
      "#+++++++++",
      "#++++##+++",
      "#+...##+++"],
];

/// What they go on with, once rows have been cleared.
#[rustfmt::skip]
const LATER_FORMS: &[&[&str]] = &[
    // The DT cannon, after its double.
    &["..++++++++",
      "..++++++++",
      "..++++++++",
      "..++++++++",
      "...+++++++",
      "##.#######",
      "#..#######",
      "##.#######"],
    // Mountainous Stacking, after its triple.
    &["++++------",
      "++++------",
      "+#++------",
      "##++----++",
      "####..#++#",
      "###...####",
      "####.#####"],
    // Hachispin, after its single.
    &["++..------",
      "+...++++++",
      "+.++++#+++",
      "#..++##+++",
      "#.#######+",
      "##...####+"],
];

/// How sure it is that a placement belongs to an opener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opener {
    /// It fits one of the forms.
    Known,
    FirstBag,
    /// The first bag has made a T-spin.
    SecondBag,
}

impl Opener {
    /// For a placement that leaves the field `after`.
    pub fn of(sight: &Sight, after: &Field) -> Option<Opener> {
        let placed = sight.since_empty.filter(|&placed| sight.aim == Aim::Attack && placed < 3 * BAG)?;
        let own = after.above(sight.position.garbage);
        let mirrored = Field::new(from_fn(|x| own.columns[COLUMNS - 1 - x]));
        let has_spun = sight.position.streaks.last_clear_was_difficult;
        let first_forms = if has_spun { &[] } else { FORMS };
        if first_forms.iter().chain(LATER_FORMS).any(|form| fits(form, &own) || fits(form, &mirrored)) {
            return Some(Opener::Known);
        }
        match placed / BAG {
            _ if own.hole_count() > MOST_HOLES || own.highest() > MOST_HEIGHT => None,
            0 => Some(Opener::FirstBag),
            1 if has_spun => Some(Opener::SecondBag),
            _ => None,
        }
    }
}

fn fits(form: &[&str], field: &Field) -> bool {
    let cells = |mark: u8| -> [u32; COLUMNS] {
        from_fn(|x| form.iter().fold(0, |column, row| column << 1 | u32::from(row.as_bytes()[x] == mark)))
    };
    let (empty, filled, coverable, holes) = (cells(b'.'), cells(b'#'), cells(b'+'), field.holes());
    (0..COLUMNS)
        .all(|x| field.columns[x] & (empty[x] | filled[x]) == filled[x] && holes[x] & !(empty[x] | coverable[x]) == 0)
}
