//! An endless side-scroller in the terminal. The arrow keys walk and leap, and q quits.

use std::error::Error;
use std::io::{self, IsTerminal, Write};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use wfc_kit::formats::{Model, ReadOptions, TextStyle};
use wfc_kit::prelude::*;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HEIGHT: u32 = 24;
const LEAP: i64 = 1000;

fn main() -> Result<()> {
    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/terrain.toml");
    let model = Model::read(rules, &ReadOptions::default())?;
    let mut world = World::builder(model.rules().clone(), model.topology(), 1);
    for (side, tiles) in model.borders() {
        world = world.border(side, tiles);
    }
    let world = world.bound(Axis::Y, HEIGHT).build()?;

    if cfg!(test) || !io::stdout().is_terminal() {
        let view = world.window([0; 3], [80, HEIGHT, 1])?;
        return Ok(model.draw_text(&view, TextStyle::default(), io::stdout())?);
    }

    let _screen = Screen::enter()?;
    let mut x = 0;
    loop {
        draw(&model, &world, x)?;
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match key.code {
            KeyCode::Left => x -= 1,
            KeyCode::Right => x += 1,
            KeyCode::Down => x -= LEAP,
            KeyCode::Up => x += LEAP,
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => return Ok(()),
            KeyCode::Char('q') | KeyCode::Esc => return Ok(()),
            _ => {}
        }
    }
}

/// Draws the world around a walker who stands at `x`.
fn draw(model: &Model, world: &World, x: i64) -> Result<()> {
    let (columns, rows) = terminal::size()?;
    let (columns, middle) = (u32::from(columns.max(1)), columns / 2);
    let view = world.window([x - i64::from(middle), 0, 0], [columns, HEIGHT, 1])?;
    let mut text = Vec::new();
    model.draw_text(&view, TextStyle { colour: true, columns }, &mut text)?;

    // A short terminal shows the rows around the walker, with the last kept for the status.
    let air = model.rules().find("air");
    let sky = (1..HEIGHT).take_while(|&y| view.tile_at([middle.into(), y, 0]) == air).count();
    let shown = usize::from(rows.saturating_sub(1)).min(HEIGHT as usize);
    let top = sky.saturating_sub(shown / 2).min(HEIGHT as usize - shown);

    let mut frame = Vec::new();
    for (row, line) in (0..).zip(str::from_utf8(&text)?.lines().skip(top).take(shown)) {
        queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
    }
    queue!(frame, cursor::MoveTo(middle, (sky - top) as u16), Print('@'))?;
    queue!(frame, cursor::MoveTo(0, shown as u16), Clear(ClearType::FromCursorDown))?;
    write!(frame, "x = {x}   ←→ walk   ↑↓ leap {LEAP}   q quit")?;
    io::stdout().write_all(&frame)?;
    Ok(io::stdout().flush()?)
}

/// Holds the terminal, and gives it back when dropped, even after an error.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap)?;
        execute!(io::stdout(), cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = execute!(io::stdout(), cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
