//! The one decoder that every file format goes through.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Fault;

/// Turns a file's bytes into text with `\n` line ends and ordinary spaces.
///
/// # Errors
/// When the bytes are no text in any encoding that editors commonly save.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if damaged {
        return Err(
            Fault::new(format!("the file is not valid {}", encoding.name()))
                .help("save it again as UTF-8"),
        );
    }
    if text.contains('\0') {
        return Err(Fault::new("the file holds binary data, not text")
            .help("save it as plain text in UTF-8"));
    }
    Ok(normalise(&text))
}

/// Undoes what editors and PDF viewers do to text: byte-order marks, CR and no-break spaces.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ")
}

/// Our formats start with ASCII, so UTF-16 without a mark shows as a zero in the first pair of bytes.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, ..] if bytes.len().is_multiple_of(2) => UTF_16LE,
        [0, 1..=127, ..] if bytes.len().is_multiple_of(2) => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let little: Vec<u8> = "c é\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let big: Vec<u8> = "\u{feff}c é\r"
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        for bytes in [
            &little[..],
            &big,
            "\u{feff}c\u{a0}é\n".as_bytes(),
            b"c\xa0\xe9\r\n",
        ] {
            assert_eq!(decode(bytes).unwrap(), "c é\n");
        }
    }

    #[test]
    fn binary_data_is_refused() {
        assert!(
            decode(b"\x7fELF\0\0\x01")
                .unwrap_err()
                .message()
                .contains("binary")
        );
    }
}
