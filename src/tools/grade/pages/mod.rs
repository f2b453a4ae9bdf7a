//! The student's page and the teacher's.

mod boards;
mod feedback;
mod index;
mod parts;

pub use feedback::feedback;
pub use index::{GRADEBOOK_MARK, Row, index};
pub use parts::FEEDBACK;
