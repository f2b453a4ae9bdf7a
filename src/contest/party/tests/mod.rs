mod members;
mod rig;
mod rounds;
mod saved;
mod series;
