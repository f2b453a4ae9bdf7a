//! What a connection makes the server hold, in its own memory and in the kernel's.

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use crate::harness::{Server, TEXT, UPGRADE, eventually, frame, tetris};

/// The growth in KiB for each of `count` connections, after as many again have warmed the allocator.
async fn kib_each<T>(count: usize, mut open: impl AsyncFnMut(&Server) -> T) -> f64 {
    rlimit::increase_nofile_limit(8192).unwrap();
    let server = Server::spawn(tetris(&["-p", "0"]).env("TOKIO_WORKER_THREADS", "1"));
    let (mut connections, mut resident) = (Vec::new(), Vec::new());
    for _ in 0..2 {
        for _ in 0..count {
            connections.push(open(&server).await);
        }
        server.health().await;
        resident.push(server.resident_kib() as f64);
    }
    (resident[1] - resident[0]) / count as f64
}

#[tokio::test]
async fn a_connection_that_says_nothing_costs_next_to_nothing() {
    let each = kib_each(1000, async |server| server.tcp().await).await;
    assert!(each < 2.0, "{each} KiB");
}

#[tokio::test]
async fn a_huge_head_and_the_frames_behind_it_are_answered_and_forgotten() {
    let head = format!("GET /ws?tiles=O&gravity=off HTTP/1.1\r\n{UPGRADE}X-Padding: {}\r\n\r\n", "a".repeat(60_000));
    let request = [head.into_bytes(), frame(TEXT, &[b' '; 1000]).repeat(60), frame(TEXT, b"left")].concat();
    let each = kib_each(150, async |server| {
        let (mut tcp, mut replies) = (server.tcp().await, Vec::new());
        tcp.write_all(&request).await.unwrap();
        while !replies.ends_with(br#"{"live":[1,0,3,1,18]}"#) {
            assert_ne!(tcp.read_buf(&mut replies).await.unwrap(), 0);
        }
        tcp
    });
    let each = each.await;
    assert!(each < 8.0, "{each} KiB");
}

#[tokio::test]
async fn the_kernel_holds_little_for_a_client_that_does_not_read() {
    let server = Server::start(&[]);
    let mut client = server.connect_narrow("/ws?tiles=O&gravity=off").await;
    let port = client.0.get_ref().local_addr().unwrap().port();
    tokio::spawn(async move { while client.0.get_mut().write_all(&frame(TEXT, b"cw").repeat(999)).await.is_ok() {} });
    let ends = format!(":{:04X} 0100007F:{port:04X} 01 ", server.port);
    let mut most = 0;
    eventually("the drop", async || {
        let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
        let queued = sockets.split_once(&ends).map_or(0, |(_, rest)| u32::from_str_radix(&rest[..8], 16).unwrap());
        most = most.max(queued);
        server.metric("tetris_closes_total{reason=\"stalled\"}").await == 1.0
    })
    .await;
    assert!((1..32_768).contains(&most), "{most} bytes");
}
