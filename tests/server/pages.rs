//! The files of the browser client.

use std::fs;

use crate::harness::Server;

/// `v/VERSION/`, as the page names it.
fn versioned_folder(page: &str) -> String {
    format!("v/{}/", &page.split_once("\"v/").unwrap().1[..16])
}

#[tokio::test]
async fn the_page_is_inside_the_binary() {
    let server = Server::start(&[]);
    let page = server.get("/?tiles=I").await;
    assert_eq!((page.status, page.header("content-type")), (200, Some("text/html; charset=utf-8")));
    assert_eq!(page.body.replace(&versioned_folder(&page.body), ""), include_str!("../../static/index.html"));
    assert_eq!(server.get("/../Cargo.toml").await.status, 404);
}

#[tokio::test]
async fn a_static_folder_is_read_at_each_request_and_nothing_outside_it() {
    let outside = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("static-test");
    let folder = outside.join("site");
    let _ = fs::remove_dir_all(&outside);
    fs::create_dir_all(folder.join("js")).unwrap();
    fs::create_dir_all(outside.join("private")).unwrap();
    fs::write(outside.join("secret"), "secret").unwrap();
    fs::write(folder.join("js/a b.js"), "let a;").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(outside.join("secret"), folder.join("link")).unwrap();
    let server = Server::start(&["--static", folder.to_str().unwrap()]);

    for text in ["one", "two"] {
        fs::write(folder.join("index.html"), text).unwrap();
        let page = server.get("/").await;
        assert_eq!((page.body.as_str(), page.header("content-security-policy")), (text, None));
    }
    let script = server.get("/js/a%20b.js").await;
    assert_eq!(
        (script.header("content-type"), script.header("cache-control")),
        (Some("text/javascript; charset=utf-8"), Some("no-cache"))
    );
    assert_eq!(server.get("/watch").await.body, include_str!("../../static/watch.html"));
    let absolute = format!("/{}", outside.join("secret").display());
    for path in [
        "/../secret",
        "/%2e%2e%2fsecret",
        "/js/../../secret",
        "/link",
        "/js",
        "/%00",
        &absolute,
        "/../private/../site/index.html",
        "/../absent/../site/index.html",
    ] {
        assert_eq!(server.get(path).await.status, 404, "{path}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_large_static_file_is_never_held_whole() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("large-static-test");
    fs::create_dir_all(&folder).unwrap();
    fs::File::create(folder.join("large")).unwrap().set_len(1 << 30).unwrap();
    let server = Server::start(&["--static", folder.to_str().unwrap()]);
    let (status, _download) = server.handshake("/large", "").await;
    assert!(status == 200 && server.resident_kib() < 100_000, "{status}, {} KiB", server.resident_kib());
    fs::remove_dir_all(folder).unwrap();
}

#[tokio::test]
async fn embedded_files_have_a_strict_policy_and_are_revalidated() {
    let server = Server::start(&[]);
    let page = server.get("/").await;
    let policy = page.header("content-security-policy").unwrap();
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("'unsafe"));
    assert_eq!(
        (page.header("x-content-type-options"), page.header("cache-control")),
        (Some("nosniff"), Some("no-cache"))
    );

    let (tag, icon) = (page.header("etag").unwrap(), server.get("/favicon.svg").await);
    let other = icon.header("etag").unwrap();
    for (cached, status) in [(tag, 304), (&format!("{other}, W/{tag}"), 304), (other, 200)] {
        let reply = server.get_with("/", &format!("If-None-Match: {cached}\r\n")).await;
        assert_eq!((reply.status, reply.body.is_empty(), reply.header("etag")), (status, status == 304, Some(tag)));
    }
}

#[tokio::test]
async fn a_pages_files_are_kept_under_this_version_alone() {
    let server = Server::start(&[]);
    let folder = versioned_folder(&server.get("/").await.body);
    for path in ["/", "/watch", "/scores", "/replay"] {
        let page = server.get(path).await.body;
        for file in ["js/pages/launch.js", "css/base.css", "logo.svg"] {
            assert!(page.contains(&format!("\"{folder}{file}\"")), "{path} {file}");
        }
    }
    for (folder, caching) in [
        (folder.as_str(), "public, max-age=31536000, immutable"),
        ("v/0123456789abcdef/", "no-cache"),
        ("", "no-cache"),
    ] {
        let module = server.get(&format!("/{folder}js/ui/dom.js")).await;
        assert_eq!(module.header("cache-control"), Some(caching));
        assert_eq!(module.body, include_str!("../../static/js/ui/dom.js"));
    }
    let missing = server.get(&format!("/{folder}js/none.js")).await;
    assert_eq!((missing.status, missing.header("cache-control")), (404, None));
}

#[tokio::test]
async fn a_wrong_address_leads_a_person_to_the_start_and_gives_a_program_one_line() {
    let (server, browser) = (Server::start(&[]), "Accept: text/html,*/*;q=0.8\r\n");
    for (path, start) in [("/tiles=I", "./"), ("/play/", "./../"), ("/board=X/X/X?a=/", "./../../")] {
        let page = server.get_with(path, browser).await;
        assert_eq!((page.status, page.header("content-type")), (404, Some("text/html; charset=utf-8")));
        assert!(page.body.contains(&format!("href=\"{start}\">Go to the start screen")), "{path}");
    }
    for (path, headers) in [("/tiles=I", "Accept: */*\r\n"), ("/api/nothing", browser)] {
        let reply = server.get_with(path, headers).await;
        assert_eq!((reply.status, reply.body.as_str()), (404, "not found\n"));
    }
}
