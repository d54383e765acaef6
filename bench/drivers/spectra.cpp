// Spectra's symmetric eigensolvers behind one C function, for ctypes.
#include <Spectra/MatOp/SparseGenMatProd.h>
#include <Spectra/SymEigsShiftSolver.h>
#include <Spectra/SymEigsSolver.h>

#include <Eigen/SparseCholesky>

namespace {

using Matrix = Eigen::SparseMatrix<double, Eigen::RowMajor>;  // Eigen threads row-major products.
constexpr int kMaxRestarts = 100000;

// Spectra's own shifted solve uses LU; Cholesky is faster on a Laplacian.
class ShiftedCholesky {
 public:
  using Scalar = double;
  explicit ShiftedCholesky(const Matrix& matrix) : matrix_(matrix) {}
  [[nodiscard]] Eigen::Index rows() const { return matrix_.rows(); }
  void set_shift(double shift) { factor_.setShift(-shift).compute(matrix_); }
  void perform_op(const double* input, double* output) const {
    Eigen::VectorXd::Map(output, rows()) = factor_.solve(Eigen::VectorXd::Map(input, rows()));
  }

 private:
  Eigen::SparseMatrix<double> matrix_;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factor_;
};

template <class Solver>
void solve(Solver&& solver, double tolerance, double* vectors) {
  solver.init();
  solver.compute(Spectra::SortRule::LargestAlge, kMaxRestarts, tolerance);
  const Eigen::MatrixXd found = solver.eigenvectors();
  Eigen::MatrixXd::Map(vectors, found.rows(), found.cols()) = found;
}

}  // namespace

// Writes `count` eigenvectors, one after another: those just above `shift` if it is negative, and
// otherwise those of the largest eigenvalues.
extern "C" void eigenvectors(int nodes, const int* offsets, const int* columns,
                             const double* values, int count, int basis, double shift,
                             double tolerance, double* vectors) {
  const Matrix matrix =
      Eigen::Map<const Matrix>(nodes, nodes, offsets[nodes], offsets, columns, values);
  if (shift < 0) {
    ShiftedCholesky inverse(matrix);
    solve(Spectra::SymEigsShiftSolver<ShiftedCholesky>(inverse, count, basis, shift), tolerance,
          vectors);
  } else {
    using Product = Spectra::SparseGenMatProd<double, Eigen::RowMajor>;
    Product product(matrix);
    solve(Spectra::SymEigsSolver<Product>(product, count, basis), tolerance, vectors);
  }
}
