// An emulated RP2040, without its processor. Takes one JSON request a line, and answers each.
const { createInterface } = require("node:readline");
const { RP2040 } = require("rp2040js");

const CYCLES_PER_US = 25;
const chip = new RP2040();
const sampler = chip.pio[0].machines[0];
let nowUs = 0;

const requests = {
  read: (address) => chip.readUint32(address) >>> 0,
  write: (address, value) => chip.writeUint32(address, value),

  // Holds each level of closed keys for a microsecond. rp2040js ignores the PIO's clock
  // divider, so the state machine is stepped from here.
  hold(levels) {
    for (const closed of levels) {
      chip.gpio.forEach((pin, number) => pin.setInputValue(!((closed >> number) & 1)));
      nowUs += 1;
      while (sampler.cycles < nowUs * CYCLES_PER_US) {
        sampler.step();
        chip.clock.tick(1000 / CYCLES_PER_US);
      }
    }
  },
};

createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...values] = JSON.parse(line);
  console.log(JSON.stringify(requests[name](...values) ?? null));
});
