//! What a lock is worth, in points and in rows sent.

use serde::{Deserialize, Serialize};

use super::pose::{LAST_KICK, Pose};
use crate::rules::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    Mini,
    Full,
}

impl Spin {
    /// Judges a piece whose last movement was a turn by the try with index `kick`.
    pub fn of(pose: Pose, kick: usize, is_free: impl Fn(i8, i8) -> bool) -> Option<Spin> {
        // Clockwise from the top left, so the two beside the point are those at `facing` and after it.
        let corners = [(0, 0), (2, 0), (2, 2), (0, 2)].map(|(right, down)| !is_free(pose.x + right, pose.y + down));
        let facing = usize::from(pose.facing);
        let full = corners[facing] && corners[(facing + 1) % 4] || kick == LAST_KICK;
        let spun = pose.shape == Shape::T && corners.into_iter().filter(|&filled| filled).count() >= 3;
        spun.then_some(if full { Spin::Full } else { Spin::Mini })
    }
}

/// What was special about a lock that cleared rows or was a T-spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    pub spin: Option<Spin>,
    /// Whether this lock was paid the back-to-back bonus.
    pub b2b: bool,
    /// Clearing locks in a row before this one.
    pub combo: u32,
    pub perfect: bool,
}

/// What earlier locks have built up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Streaks {
    pub last_clear_was_difficult: bool,
    pub clearing_locks: u32,
}

impl Streaks {
    pub fn lock(&mut self, rows: usize, spin: Option<Spin>, perfect: bool) -> Option<Award> {
        if rows == 0 {
            self.clearing_locks = 0;
            return spin.map(|_| Award { spin, b2b: false, combo: 0, perfect: false });
        }
        let difficult = rows == 4 || spin.is_some();
        let b2b = std::mem::replace(&mut self.last_clear_was_difficult, difficult) && difficult;
        let combo = self.clearing_locks;
        self.clearing_locks = combo.saturating_add(1);
        Some(Award { spin, b2b, combo, perfect })
    }
}

impl Award {
    /// Before the level multiplies them.
    pub fn points(self, rows: usize) -> u64 {
        let base = match self.spin {
            None => [0, 100, 300, 500, 800][rows],
            Some(Spin::Mini) => 100 << rows,
            Some(Spin::Full) => 400 + 400 * rows as u64,
        };
        let perfect = match (self.perfect, rows) {
            (false, _) => 0,
            (true, 4) if self.b2b => 3200,
            (true, _) => [0, 800, 1200, 1800, 2000][rows],
        };
        (if self.b2b { base * 3 / 2 } else { base }) + perfect + 50 * u64::from(self.combo)
    }

    pub fn attack(self, rows: usize) -> usize {
        let base = match self.spin {
            None => [0, 0, 1, 2, 4][rows],
            Some(Spin::Mini) => rows.saturating_sub(1),
            Some(Spin::Full) => 2 * rows,
        };
        let combo = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4].get(self.combo as usize).unwrap_or(&5);
        combo + if self.perfect { 10 } else { base + usize::from(self.b2b) }
    }
}
