CheckOptions:
  MemoryFunctions: |
    blur(gpu-read, gpu-write, stream)
    start(gpu-write) -> queues
    compute(gpu-write)
    finish(stream) -> waits
    finishAll() -> waits
    isBusy(stream) -> polls
    open(create, flags) -> makes-stream
    mark(event, stream) -> records
    follow(stream, event) -> defers
