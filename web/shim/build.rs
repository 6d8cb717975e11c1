fn main() {
    // The default of 1 MiB is too little for a search of 500 plies.
    println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 16 << 20);
}
