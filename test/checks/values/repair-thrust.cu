// The repairs of initial values, ranges, proxies and functors.
// RUN: %repair --unsafe-fixes
//--- main.cu
#include <array>
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/transform.h>

struct Point { int x, y; };
struct Halve {
  template <class T> T operator()(T x) const { return x / 2; }
};

template <class T> T total(const thrust::device_vector<T> &v) {
  return thrust::reduce(v.begin(), v.end(), 0);
}

void numbers() {
  const float cells[2][2] = {{1, 2}, {3, 5}};
  thrust::device_vector<float> v(4);
  thrust::copy(&cells[0][0], &cells[1][1], v.begin());
  thrust::transform(v.begin(), v.end(), v.begin(), Halve());
  const float sum = total(v);
  thrust::exclusive_scan(v.begin(), v.end(), v.begin(), 0);
  printf("%g %g\n", sum, v[1]);
}

void lambdas() {
  thrust::device_vector<int> v(3, 1);
  thrust::transform(v.begin(), v.end(), v.begin(), [] __host__ __device__(int x) { return x + 1; });
  thrust::transform(v.begin(), v.end(), v.begin(), [](int x) { return x * 5; });
  printf("%d\n", thrust::reduce(v.begin(), v.begin() + v.size() - 1));
}

void elements() {
  thrust::device_vector<Point> points(2, Point{1, 2});
  static_cast<Point>(points[0]).x *= 5;
  if (!points.empty())
    points[1].y = 7;
  else
    return;
  const int x = points[0].x;
  thrust::device_vector<std::array<int, 2>> rows(1);
  rows[0][1] = x + 1;
  const std::array<int, 2> row = rows[0];
  printf("%d %d %d\n", x, points[1].y, row[1]);
}

int main() {
  numbers();
  lambdas();
  elements();
}
//--- fixed/main.cu
#include <array>
#include <cstdio>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/transform.h>

struct Point { int x, y; };
struct Halve {
  template <class T> __host__ __device__ T operator()(T x) const { return x / 2; }
};

template <class T> T total(const thrust::device_vector<T> &v) {
  return thrust::reduce(v.begin(), v.end(), static_cast<T>(0));
}

void numbers() {
  const float cells[2][2] = {{1, 2}, {3, 5}};
  thrust::device_vector<float> v(4);
  thrust::copy(&cells[0][0], &cells[1][1] + 1, v.begin());
  thrust::transform(v.begin(), v.end(), v.begin(), Halve());
  const float sum = total(v);
  thrust::exclusive_scan(v.begin(), v.end(), v.begin(), 0.0f);
  printf("%g %g\n", sum, static_cast<float>(v[1]));
}

void lambdas() {
  thrust::device_vector<int> v(3, 1);
  thrust::transform(v.begin(), v.end(), v.begin(), [] __host__ __device__(int x) { return x + 1; });
  thrust::transform(v.begin(), v.end(), v.begin(), [] __host__ __device__ (int x) { return x * 5; });
  printf("%d\n", thrust::reduce(v.begin(), v.begin() + v.size()));
}

void elements() {
  thrust::device_vector<Point> points(2, Point{1, 2});
  {
    Point element = points[0];
    element.x *= 5;
    points[0] = element;
  }
  if (!points.empty())
    {
      Point element = points[1];
      element.y = 7;
      points[1] = element;
    }
  else
    return;
  const int x = static_cast<Point>(points[0]).x;
  thrust::device_vector<std::array<int, 2>> rows(1);
  {
    std::array<int, 2> element = rows[0];
    element[1] = x + 1;
    rows[0] = element;
  }
  const std::array<int, 2> row = rows[0];
  printf("%d %d %d\n", x, static_cast<Point>(points[1]).y, row[1]);
}

int main() {
  numbers();
  lambdas();
  elements();
}
//--- output.txt
5.5 0.5
30
5 7 6
