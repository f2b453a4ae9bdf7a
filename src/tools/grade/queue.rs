//! Grades many students side by side, and those in doubt again with fewer beside them.

use std::collections::VecDeque;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{MissedTickBehavior, interval};
use tokio_util::sync::CancellationToken;

use super::attempt;
use super::course::Course;
use super::out::Out;
use super::pages::Row;
use super::students::Student;
use crate::tools::progress;

/// Over the number of jobs. A check is busy first and quiet later, so staggered ones share the cores better.
const STAGGER: Duration = Duration::from_secs(3);
/// Each round has this many times fewer at once.
const THINNING: usize = 4;

#[derive(Default)]
pub struct Done {
    pub rows: Vec<Row>,
    /// Why a student has no row, or no feedback.
    pub errors: Vec<String>,
    pub was_interrupted: bool,
}

pub async fn grade_all(
    students: Vec<Student>,
    course: Arc<Course>,
    out: Option<&Out>,
    mut jobs: usize,
    interrupt: impl Future,
) -> Done {
    let (mut done, stop, mut interrupt) = (Done::default(), CancellationToken::new(), pin!(interrupt));
    let bar = progress::bar(students.len() as u64, "submissions");
    bar.tick();
    let mut waiting = VecDeque::from(students);
    while !waiting.is_empty() && !done.was_interrupted {
        let mut starts = interval(STAGGER / jobs.max(12) as u32);
        starts.set_missed_tick_behavior(MissedTickBehavior::Delay);
        jobs = jobs.min(waiting.len());
        let (mut running, mut in_doubt) = (JoinSet::new(), VecDeque::new());
        while !(running.is_empty() && waiting.is_empty()) {
            tokio::select! {
                biased;
                _ = &mut interrupt, if !done.was_interrupted => {
                    done.was_interrupted = true;
                    waiting.clear();
                    stop.cancel();
                }
                Some(ended) = running.join_next() => match ended {
                    Ok((_, Ok(None))) => {}
                    Ok((student, Ok(Some(attempt::Attempt { in_doubt: true, .. })))) if jobs > 1 => {
                        in_doubt.push_back(student);
                        bar.set_message(format!("{} to judge again", in_doubt.len()));
                    }
                    Ok((student, Ok(Some(attempt)))) => {
                        done.add(student, attempt, out);
                        bar.inc(1);
                    }
                    Ok((Student { name, .. }, Err(cause))) => done.errors.push(format!("cannot grade {name}: {cause}")),
                    Err(cause) => done.errors.push(cause.to_string()),
                },
                _ = starts.tick(), if running.len() < jobs && !waiting.is_empty() => {
                    let Some(student) = waiting.pop_front() else { continue };
                    let (course, stop) = (course.clone(), stop.clone());
                    running.spawn_blocking(move || {
                        let attempt = attempt::grade(&student, &course, &stop);
                        (student, attempt)
                    });
                }
            }
        }
        waiting = in_doubt;
        jobs = jobs.div_ceil(THINNING);
    }
    done
}

impl Done {
    fn add(&mut self, student: Student, attempt: attempt::Attempt, out: Option<&Out>) {
        let row = Row { folder: student.folder, report: attempt.report };
        if let Some(Err(cause)) = out.map(|out| out.save_student(&row)) {
            self.errors.push(format!("cannot save the feedback for {}: {cause}", student.name));
        }
        self.rows.push(row);
    }
}
