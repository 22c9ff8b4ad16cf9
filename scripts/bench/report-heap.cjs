// Preloaded into the server: on SIGUSR2, collects garbage and prints the bytes still in use.
process.on("SIGUSR2", () => {
  require("node:v8").setFlagsFromString("--expose-gc");
  require("node:vm").runInNewContext("gc")();
  const { heapUsed, external } = process.memoryUsage();
  console.log(heapUsed + external);
});
