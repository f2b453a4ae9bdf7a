//! The way to PostgreSQL is as safe as its URL says.

use std::process::Command;

use super::{assert_refused, play_out, result};
use crate::folder::Folder;
use crate::harness::Server;
use crate::port::Port;
use crate::postgres::{PASSWORD, Postgres};

/// Makes `NAME.pem` and `NAME.key`.
fn certify(folder: &Folder, name: &str, more: &str) {
    let request = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -out {name}.pem -keyout {name}.key {more}"
    );
    let output = Command::new("openssl").args(request.split_whitespace()).current_dir(&folder.0).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[tokio::test]
async fn a_given_root_certificate_is_checked() {
    let (folder, port, Some(postgres)) = (Folder::create(), Port::reserve(), Postgres::start()) else { return };
    assert_refused(&format!("{}&sslmode=require", postgres.url()), "add sslmode=disable");
    assert_refused(&format!("{}&sslMode=require", postgres.url()), "unknown parameter \"sslMode\"");
    certify(&folder, "root", "");
    certify(&folder, "stranger", "");
    certify(
        &folder,
        "db",
        "-CA root.pem -CAkey root.key -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:db",
    );
    postgres.serve_tls(port.number(), &folder.path("db.pem"), &folder.path("db.key"));

    let url = |query: &str| format!("postgres://ada:{PASSWORD}@127.0.0.1:{port}/postgres?{query}");
    let signed_by = |mode: &str, root: &str| url(&format!("sslmode={mode}&sslrootcert={}", folder.path(root)));
    assert_refused(&signed_by("require", "stranger.pem"), "UnknownIssuer");
    assert_refused(&url("sslmode=verify-ca&sslrootcert=missing.pem"), "sslrootcert");
    assert_refused(&signed_by("verify-full", "root.pem"), "not valid for name");
    for database in [signed_by("require", "root.pem"), url("sslmode=require")] {
        let server = Server::start(&["--database", &database]);
        result(&server, &play_out(&server, "name=ada").await).await;
    }
}
