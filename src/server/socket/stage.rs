//! How far a player has got, as the text of its messages shows. A server that only passes them on knows no more.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Waiting,
    Countdown,
    Playing,
    Over,
}

impl Stage {
    /// `None` if the message changes nothing. No name can look like a key here, since its quotes are escaped.
    pub fn after(text: &str) -> Option<Stage> {
        if text.starts_with(r#"{"waiting":"#) {
            Some(Stage::Waiting)
        } else if text.starts_with(r#"{"countdown":"#) {
            Some(Stage::Countdown)
        } else if text.contains(r#""event":"#) {
            Some(Stage::Over)
        } else {
            text.starts_with(r#"{"live":"#).then_some(Stage::Playing)
        }
    }
}
