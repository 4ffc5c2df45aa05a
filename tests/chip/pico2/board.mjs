// A Pico 2 on rp2350js, whose pins and USB port lead to engine.py over stdin and stdout.
//
//     node board.mjs FLASH_FILE SCK_PIN MISO_PIN LED_PIN...
//
// Each line out is a JSON list of events, and waits for a line in: the answer to its last event.
// So the chip and the panel move in lockstep.

import { readFileSync, readSync, writeFileSync } from "node:fs";

import { ConsoleLogger, GPIOPinState, RP2350, USBCDC } from "rp2350js";

import { stepper } from "./gaps.mjs";

const ERRORS_ONLY = 3;
const SIO_GPIO_IN = 0x004;
const FIRST_ANALOG_PIN = 26;
const QUIET_NS = 10_000; // a longer gap ends a burst of LED data
const LEVELS = { [GPIOPinState.Low]: false, [GPIOPinState.High]: true };

const flashFile = process.argv[2];
const [sckPin, misoPin, ...ledPins] = process.argv.slice(3).map(Number);

const chip = new RP2350({ coreArch: "arm" });
chip.clkSys = 150e6; // the emulator does not follow the PLL
chip.logger = new ConsoleLogger(ERRORS_ONLY);
chip.flash.set(readFileSync(flashFile));
const nowNs = () => Math.round(chip.clock.nanos);

const events = [];
const input = Buffer.alloc(4096);

function ask(...question) {
  writeFileSync(1, JSON.stringify([...events.splice(0), question]) + "\n");
  let line = "";
  while (!line.endsWith("\n")) {
    const size = readSync(0, input);
    if (size === 0) process.exit(); // the test has gone
    line += input.toString("ascii", 0, size);
  }
  return JSON.parse(line);
}

function wireOutput(pin) {
  chip.gpio[pin].addListener((state) => events.push(["drive", nowNs(), pin, LEVELS[state]]));
}

function wireLeds(pin) {
  const edges = [];
  const quiet = chip.clock.createAlarm(() => events.push(["burst", pin, edges.splice(0)]));
  chip.gpio[pin].addListener((state) => {
    if (edges.length > 0 || state === GPIOPinState.High) {
      edges.push(nowNs());
      quiet.schedule(QUIET_NS);
    } else {
      events.push(["drive", nowNs(), pin, LEVELS[state]]);
    }
  });
}

function wireMiso() {
  // The emulator does not tell when PIO reads a pin, which it does while the clock is low.
  chip.gpio[sckPin].addListener((state) => {
    if (state === GPIOPinState.Low) chip.gpio[misoPin].setInputValue(ask("output"));
  });
  const readRegister = chip.sio.readUint32.bind(chip.sio);
  chip.sio.readUint32 = (offset, core) => {
    if (offset === SIO_GPIO_IN) chip.gpio[misoPin].setInputValue(ask("miso", nowNs()));
    return readRegister(offset, core);
  };
}

function wireKnobs() {
  const convert = chip.adc.onADCRead;
  chip.adc.onADCRead = (channel) => {
    chip.adc.channelValues[channel] = ask("analog", FIRST_ANALOG_PIN + channel);
    convert(channel);
  };
}

chip.gpio.forEach((_, pin) => (ledPins.includes(pin) ? wireLeds(pin) : wireOutput(pin)));
wireMiso();
wireKnobs();
const serial = new USBCDC(chip.usbCtrl);
serial.onSerialData = (data) => events.push(["usb", [...data]]);

const step = stepper(chip);
const unsent = [];
for (;;) {
  const [untilNs, typed] = ask("stopped");
  unsent.push(...typed);
  while (unsent.length > 0 && !serial.txFIFO.full) serial.sendSerialByte(unsent.shift());
  while (chip.clock.nanos < untilNs) step();
}
