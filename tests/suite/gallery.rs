//! The pictures in `plots/` and the ready-made tables in the docs are what the program makes today.
//!
//! `cargo test gallery -- --ignored` makes them anew.

use std::fs;
use std::path::{Path, PathBuf};

use crate::docs::{blocks, commands, pages};
use crate::support::{Folder, files_under, root};

/// A table stands between a comment that holds its command, and one that ends it.
const TABLE_MARK: &str = "<!-- odds ";
const END_MARK: &str = "<!-- end -->";

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n")
}

/// Every made file, and what it should hold.
fn made() -> Vec<(PathBuf, String)> {
    let folder = Folder::with_examples();
    folder.write("plots/README.md", "");
    for line in blocks(&read(&root().join("plots/README.md")), "sh").iter().flat_map(|block| commands(block)) {
        folder.odds(line).ok();
    }
    let pictures = files_under(&folder.path().join("plots")).into_iter().filter(|path| !path.ends_with("README.md"));
    let pictures = pictures.map(|path| (root().join(path.strip_prefix(folder.path()).unwrap()), read(&path)));
    let with_tables = |path: PathBuf| {
        let page = read(&path);
        let parts = page.split(TABLE_MARK).enumerate().map(|(place, part)| match part.split_once(" -->\n") {
            Some((line, rest)) if place > 0 => {
                format!(
                    "{TABLE_MARK}{line} -->\n{}\n{END_MARK}{}",
                    folder.odds(line).ok(),
                    rest.split_once(END_MARK).unwrap().1
                )
            }
            _ => part.to_owned(),
        });
        (path, parts.collect())
    };
    pictures.chain(pages().into_iter().map(with_tables)).collect()
}

#[test]
fn the_gallery_is_fresh() {
    let made = made();
    for (path, content) in &made {
        assert!(read(path) == *content, "{} is stale: run `cargo test gallery -- --ignored`", path.display());
    }
    for picture in files_under(&root().join("plots")).iter().filter(|path| !path.ends_with("README.md")) {
        assert!(made.iter().any(|(path, _)| path == picture), "no command makes {}", picture.display());
    }
}

#[test]
#[ignore = "rewrites the gallery"]
fn remake_the_gallery() {
    made().into_iter().for_each(|(path, content)| fs::write(path, content).unwrap());
}
