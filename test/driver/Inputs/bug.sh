#!/bin/sh
# Appends to each file a function with one cuda-byte-count finding, which has a safe fix.
for file; do
  mkdir -p "$(dirname "$file")"
  cat >>"$file" <<END
inline void upload_$(printf %s "$file" | tr -c 'a-zA-Z0-9' _)(const float *h, int n) {
  float *d;
  cudaMalloc(&d, n * sizeof(float));
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice); cudaFree(d);
}
END
done
