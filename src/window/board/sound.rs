//! Quiet sounds, made up from sine waves and played by a process of their own.
//!
//! Where there is no sound card, ALSA says so at length on standard error. Only that process's is shut.

use std::f32::consts::TAU;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// Samples a second.
const RATE: u32 = 48_000;

/// A tone has died away after so many of its time constants.
const RINGS_FOR: f32 = 7.0;

/// The seconds of silence that push a sound out of the device's buffers before it is closed.
const TAIL: f32 = 0.1;

/// More sounds than this would lag behind the board, so they are left out.
const MOST_WAITING: usize = 2;

/// How long a device that takes no samples is waited for.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Move,
    Capture,
    End,
}

/// Something struck: when in seconds, its pitch in hertz, its loudness, and its time constant.
struct Tone(f32, f32, f32, f32);

impl Sound {
    /// One knock of wood, two sharper ones, and three falling notes.
    fn tones(self) -> &'static [Tone] {
        match self {
            Sound::Move => &[Tone(0.0, 260.0, 0.16, 0.012), Tone(0.0, 830.0, 0.08, 0.005)],
            Sound::Capture => &[
                Tone(0.0, 1250.0, 0.12, 0.005),
                Tone(0.045, 330.0, 0.18, 0.012),
                Tone(0.045, 980.0, 0.08, 0.006),
            ],
            Sound::End => &[
                Tone(0.0, 784.0, 0.07, 0.08),
                Tone(0.13, 659.3, 0.07, 0.08),
                Tone(0.26, 523.3, 0.08, 0.12),
            ],
        }
    }

    fn samples(self) -> impl Iterator<Item = f32> {
        let ends = self.tones().iter().map(|&Tone(start, .., decay)| start + RINGS_FOR * decay);
        let length = (ends.fold(0.0, f32::max) + TAIL) * RATE as f32;
        (0..length as u32).map(move |sample| {
            let level = |&Tone(start, pitch, loudness, decay): &Tone| {
                let time = (sample as f32 / RATE as f32 - start).max(0.0);
                loudness * (TAU * pitch * time).sin() * (-time / decay).exp()
            };
            self.tones().iter().map(level).sum()
        })
    }

    /// Has the device open only for as long as the sound lasts.
    fn play(self) -> MaResult<()> {
        let (finished, is_finished) = mpsc::sync_channel(1);
        let mut samples = self.samples();
        let mut device = {
            let real = Backend::all_supported_on_this_platform()
                .filter(|backend| ![Backend::Custom, Backend::Null].contains(backend));
            DeviceBuilder::playback()
                .f32()
                .context(&ContextBuilder::new().preferred_backends(real).build()?)
                .playback_channels(1)
                .sample_rate(SampleRate::Custom(RATE))
                .with_callback(move |_, buffer| {
                    let filled = buffer.iter_mut().zip(&mut samples).map(|(to, it)| *to = it);
                    if filled.count() < buffer.len() {
                        finished.try_send(()).ok();
                    }
                })?
        };
        device.device_start()?;
        is_finished.recv_timeout(PATIENCE).ok();
        Ok(())
    }
}

/// Plays sounds in turn, and never keeps its caller waiting. Once a sound finds no device, a speaker
/// stays silent.
#[derive(Default)]
pub struct Speaker {
    queue: Option<SyncSender<Sound>>,
}

impl Speaker {
    pub fn play(&mut self, sound: Sound) {
        let queue = self.queue.get_or_insert_with(|| {
            let (queue, sounds) = mpsc::sync_channel(MOST_WAITING);
            thread::spawn(move || relay(sounds).ok());
            queue
        });
        queue.try_send(sound).ok();
    }
}

/// Starts this program again as `rankfile speaker`, and has it play each sound.
fn relay(sounds: mpsc::Receiver<Sound>) -> io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("speaker").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut process = command.spawn()?;
    if let Some((mut asked, mut done)) = process.stdin.take().zip(process.stdout.take()) {
        let play = |sound| asked.write_all(&[sound as u8]).and_then(|()| done.read_exact(&mut [0]));
        sounds.into_iter().try_for_each(play).ok();
    }
    process.wait().map(drop)
}

/// Plays a sound for each byte of its input, and answers with a byte, until one cannot be played.
pub fn speak(out: &mut dyn Write) -> io::Result<()> {
    for byte in io::stdin().lock().bytes() {
        let sound = [Sound::Move, Sound::Capture, Sound::End].get(usize::from(byte?)).copied();
        let Some(sound) = sound.filter(|sound| sound.play().is_ok()) else { break };
        out.write_all(&[b'0' + sound as u8]).and_then(|()| out.flush())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::Sound;

    #[test]
    fn every_sound_is_audible_but_quiet_and_ends_without_a_click() {
        for sound in [Sound::Move, Sound::Capture, Sound::End] {
            let peak = sound.samples().map(f32::abs).fold(0.0, f32::max);
            assert!((0.05..0.3).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(sound.samples().last().unwrap().abs() < 0.001);
        }
    }
}
