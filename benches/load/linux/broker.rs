//! What a NATS broker has carried, from its monitoring port, and the CPU of the other servers on it.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::{Value, json};

use super::Result;
use super::usage::CpuTimes;

#[derive(clap::Args, Clone)]
#[group(requires_all = ["broker_pid", "broker_monitor"])]
pub struct Broker {
    /// The broker's process, if its traffic is to be measured
    #[arg(long, required = false)]
    broker_pid: u32,
    /// Its monitoring port on 127.0.0.1
    #[arg(long, required = false)]
    broker_monitor: u16,
    /// The process of each further server
    #[arg(long)]
    other_pid: Vec<u32>,
}

pub struct Reading {
    broker: Broker,
    counters: Value,
    cpu: CpuTimes,
    others: Vec<CpuTimes>,
}

impl Broker {
    pub fn read(&self) -> Result<Reading> {
        let mut http = TcpStream::connect((Ipv4Addr::LOCALHOST, self.broker_monitor))?;
        http.write_all(b"GET /varz HTTP/1.0\r\n\r\n")?;
        let mut reply = String::new();
        http.read_to_string(&mut reply)?;
        let counters = serde_json::from_str(reply.split_once("\r\n\r\n").ok_or("the broker sent no counters")?.1)?;
        let others = self.other_pid.iter().copied().map(CpuTimes::read).collect::<Result<_>>()?;
        Ok(Reading { broker: self.clone(), counters, cpu: CpuTimes::read(self.broker_pid)?, others })
    }
}

impl Reading {
    /// The figures from this reading until now.
    pub fn until_now(self, match_seconds: f64) -> Result<Value> {
        let now = self.broker.read()?;
        let grown = |name| Some(now.counters[name].as_f64()? - self.counters[name].as_f64()?);
        let (messages, bytes) = grown("in_msgs").zip(grown("in_bytes")).ok_or("the broker's counters are missing")?;
        let others: f64 = now.others.iter().zip(&self.others).map(|(now, then)| now.since(then).as_secs_f64()).sum();
        Ok(json!({
            "others_cpu_us_per_player_second": others * 1e6 / match_seconds / 2.0,
            "broker_messages": messages / match_seconds,
            "broker_bytes": bytes / messages,
            "broker_cpu_us": now.cpu.since(&self.cpu).as_secs_f64() * 1e6 / messages,
        }))
    }
}
