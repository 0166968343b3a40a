#include <kernel.cuh>

void launch(thrust::device_vector<int> &values) {
  scale<<<1, values.size()>>>(values);
}
