//! How the command behaves among other programs.

use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn init_writes_rules_that_work_and_replaces_nothing() {
    let desk = Desk::with(BEACH);
    desk.run("init");
    assert!(!desk.run("check rules.toml").out.contains("warning"));
    desk.run("generate rules.toml --size 72x24 --seed 1 -o m.png");
    desk.run("world rules.toml --size 72x24 --seed 1");

    let starter = desk.text("rules.toml");
    let (rules, suggestions) = starter.split_once("# [[count]]").unwrap();
    desk.write("all.toml", &format!("{rules}[[count]]{}", suggestions.replace("\n#", "\n")));
    desk.run("generate all.toml --size 72x24 --seed 1");

    assert!(desk.exits(2, "init r.toml").err.contains("exists"));
    assert_eq!(desk.text("r.toml"), BEACH);
    assert_eq!(desk.list(""), ["all.toml", "m.png", "r.toml", "rules.toml"]);
}

#[test]
fn every_command_has_help_with_an_example_and_is_completed() {
    let desk = Desk::with("");
    let script = desk.run("completions bash").out;
    for name in ["init", "generate", "check", "verify", "repair", "world", "batch", "completions"] {
        let help = desk.run(&format!("{name} --help")).out;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("  wfc {name} ")));
        assert!(script.contains(name));
    }
}

#[test]
fn no_color_turns_colour_off() {
    let desk = Desk::with(BEACH);
    let is_coloured = |no_color| {
        let mut command = desk.command("generate r.toml --size 9x9 --pin 0,0=sand");
        let output = command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).unwrap();
        output.stdout.contains(&0x1b)
    };
    assert!(is_coloured("") && !is_coloured("1"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::with(BEACH);
    let mut command = Command::new(env!("CARGO_BIN_EXE_wfc"));
    command.current_dir(desk.path("")).args("generate r.toml --size 600x600 --seed 1".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(unix)]
fn running_out_of_room_leaves_the_old_file_and_no_other() {
    let desk = Desk::with(BEACH);
    desk.write("m.csv", "old");
    let script = "ulimit -f 8; exec \"$0\" generate r.toml --size 200x200 -o m.csv";
    let mut command = assert_cmd::Command::new("sh");
    command
        .current_dir(desk.path(""))
        .args(["-c", script, env!("CARGO_BIN_EXE_wfc")])
        .assert()
        .code(2);
    assert_eq!(desk.text("m.csv"), "old");
    assert_eq!(desk.list(""), ["m.csv", "r.toml"]);
}
