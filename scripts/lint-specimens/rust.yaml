# Wrong on purpose, and never run: each Clippy and rustc lint in the catalogue must report something here.
Cargo.toml: "[package]\nname = 'specimen'\nversion = '0.0.0'\nedition = '2021'\nrust-version = '1.81'\n"
src/lib.rs: |
  use std::cmp::*;
  use std::fmt;

  pub enum mode { Fast, Slow, Off }
  pub const limit: u8 = 1;
  #[allow(unused_mut)]
  fn neverCalled() { todo!(); unimplemented!() }
  #[deprecated]
  pub fn old() {}
  #[test]
  #[ignore]
  fn skipped() {}

  pub fn errors(text: &str, list: Vec<u8>) -> Result<u8, ()> {
      text.parse::<u8>();
      let _ = text.parse::<u8>();
      dbg!(text.parse::<u8>().unwrap(), text.parse::<u8>().expect("a number"), list[0], &text[1..]);
      if text.parse::<u8>().ok().is_none_or(|n| n > 1) { panic!("too big") }
      old();
      text.parse().map_err(|_| ())
  }

  pub fn numbers(a: u64, b: i64, c: f64, d: f64, e: mode, f: u8, g: u8, h: &str) -> bool {
      let mut n = 1;
      n = max(a as u8, 1);
      fn inner(_: &str) {}
      inner(&h.to_string());
      let n = (b as u64, a as i64);
      let owned = String::new();
      drop(owned.clone());
      match e { mode::Fast => c == d, _ => false }
  }

  pub async fn locked(lock: &std::sync::Mutex<u8>) {
      let guard = lock.lock().unwrap();
      let _ = async {};
      async {}.await;
      drop(guard);
  }

  mod hidden { pub fn helper() {} }
  #[test]
  #[should_panic]
  fn fails() {}

  pub fn habits(value: Option<u8>) {
      let mut same = 1;
      match value {
          Some(n) => { println!("{n}"); eprintln!("{same}"); }
          _ => (),
      }
  }
clippy.toml: "too-many-lines-threshold = 5\n"
