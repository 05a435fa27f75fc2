//! Encodes an animated GIF frame by frame, for moving diagrams and for recordings of the 3D view.

use glam::UVec2;

/// How quickly a frame is reduced to 256 colours, from 1 (best) to 30 (fastest). The `gif` crate
/// recommends 10 as a compromise.
const QUANTISATION_SPEED: i32 = 10;

/// A GIF file that is being put together in memory. It plays in an endless loop.
pub(crate) struct GifEncoder {
    encoder: gif::Encoder<Vec<u8>>,
    /// The width of every frame, in pixels.
    width: u16,
    /// The height of every frame, in pixels.
    height: u16,
}

impl GifEncoder {
    /// Starts a GIF whose frames have this size in pixels.
    pub(crate) fn new(size: UVec2) -> Result<GifEncoder, String> {
        let width = size.x as u16;
        let height = size.y as u16;

        // Each frame brings its own palette.
        let global_palette = [];
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &global_palette)
            .map_err(|error| error.to_string())?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(|error| error.to_string())?;
        Ok(GifEncoder { encoder, width, height })
    }

    /// Appends a frame of RGBA pixels, which is shown for `delay` hundredths of a second.
    pub(crate) fn add_frame(&mut self, pixels: &mut [u8], delay: u16) -> Result<(), String> {
        let mut frame = gif::Frame::from_rgba_speed(self.width, self.height, pixels, QUANTISATION_SPEED);
        frame.delay = delay;
        // The frame is cleared afterwards, so that it cannot show through clear parts of the next.
        frame.dispose = gif::DisposalMethod::Background;
        self.encoder.write_frame(&frame).map_err(|error| error.to_string())
    }

    /// Ends the GIF, and returns the bytes of its file.
    pub(crate) fn finish(self) -> Result<Vec<u8>, String> {
        self.encoder.into_inner().map_err(|error| error.to_string())
    }
}
