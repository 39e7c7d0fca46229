//! Being stopped without leaving a half-written file.

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// If a handler cannot be set, the command still works, and a signal may leave a temporary file.
pub(crate) fn leave_no_partial_files() {
    let exit = || wfc_kit::formats::abandon_writes(|| std::process::exit(INTERRUPTED));
    // It declines where a signal is already ignored, as under `nohup`.
    _ = ctrlc::try_set_handler(exit);
    // A limit on file size then fails the write, as a full disk does.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}
