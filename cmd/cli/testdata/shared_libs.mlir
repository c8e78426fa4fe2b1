// RUN: run --shared-libs=libmlir_runner_utils.so,/home/me/libmine.so

func.func @main() { return }

// OUTPUT:
irscope run: error: invalid value "libmlir_runner_utils.so,/home/me/libmine.so" for flag -shared-libs: run loads no libraries, and has only mlir-runner's utilities built in; to use libmine.so, link the output of asm --emit=obj with it
exit status 1
