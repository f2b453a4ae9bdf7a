mod members;
mod moderation;
mod players;
mod rig;
mod roster;
mod rounds;
mod saved;
mod series;
