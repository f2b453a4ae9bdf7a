//! The network in floating point, and gradient descent on its squared error (RMSProp).

use std::array::from_fn;

use tetris::bots::expert::inputs::INPUTS;
use tetris::bots::expert::network::{HIDDEN, Network, ROW};
use tetris::rules::Dice;

use crate::games::Lesson;

type Weights = [f32; HIDDEN];

pub struct Learner {
    weights: Vec<Weights>,
    /// The running mean of each weight's squared gradient.
    squares: Vec<Weights>,
}

impl Learner {
    fn new(weights: Vec<Weights>) -> Learner {
        Learner { weights, squares: vec![[1000.0; HIDDEN]; INPUTS] }
    }

    pub fn random(dice: &mut Dice) -> Learner {
        Learner::new((0..INPUTS).map(|_| from_fn(|_| dice.roll(200) as f32 / 1000.0 - 0.09)).collect())
    }

    /// `None` if the network was made for other inputs.
    pub fn of(Network(inputs): &Network) -> Option<Learner> {
        let weights = inputs.iter().map(|weights| weights.map(|weight| f32::from(weight) / ROW as f32));
        (inputs.len() == INPUTS).then(|| Learner::new(weights.collect()))
    }

    pub fn network(&self) -> Network {
        Network(self.weights.iter().map(|weights| weights.map(|weight| (weight * ROW as f32).round() as i16)).collect())
    }

    /// Takes one step of about `rate` in each weight.
    pub fn learn(&mut self, lessons: &[Lesson], rate: f32) {
        let mut gradients = vec![[0.0; HIDDEN]; INPUTS];
        let signs: Weights = from_fn(|unit| if unit < HIDDEN / 2 { 1.0 } else { -1.0 });
        for Lesson { inputs, worth } in lessons {
            let mut hidden = [0.0; HIDDEN];
            inputs.iter().for_each(|&input| add(&mut hidden, &self.weights[usize::from(input)]));
            let hidden = hidden.map(|sum| sum.max(0.0));
            let error = hidden.iter().zip(signs).map(|(unit, sign)| unit * sign).sum::<f32>() - worth;
            let blame = from_fn(|unit| if hidden[unit] > 0.0 { error * signs[unit] } else { 0.0 });
            inputs.iter().for_each(|&input| add(&mut gradients[usize::from(input)], &blame));
        }
        let each = self.weights.as_flattened_mut().iter_mut().zip(self.squares.as_flattened_mut());
        for ((weight, square), gradient) in each.zip(gradients.as_flattened()) {
            // The 1 keeps the steps of a rare input small.
            *square += (gradient * gradient + 1.0 - *square) * 0.005;
            *weight -= rate * gradient / square.sqrt();
        }
    }
}

fn add(sums: &mut Weights, more: &Weights) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}
