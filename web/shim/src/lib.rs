//! The WebAssembly module: a request goes into one buffer as UTF-8, and its answer comes back in the same.

use std::cell::RefCell;

use plyground::browser::{Page, Playground};

// SAFETY: `app/module.js` gives both, and `progress` only reads its bytes, and only while it runs.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn now() -> f64;
    safe fn progress(text: *const u8, length: usize) -> bool;
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static PLAYGROUND: RefCell<Playground> = RefCell::new(Playground::new(Page {
        now: || now(),
        progress: |text| progress(text.as_ptr(), text.len()),
    }));
}

/// Gives the buffer this length, and says where it is.
// SAFETY: no other symbol of the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn plyground_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the request in the buffer, and gives the answer's length.
// SAFETY: no other symbol of the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn plyground_ask() -> usize {
    let request = BUFFER.take();
    let answer = PLAYGROUND.with_borrow_mut(|own| own.ask(&String::from_utf8_lossy(&request)));
    let length = answer.len();
    BUFFER.set(answer.into_bytes());
    length
}
