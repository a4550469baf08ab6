// An allocator for LD_PRELOAD under which any use of freed host memory crashes
// at once, also inside the driver, where AddressSanitizer cannot look. Each
// block has its own pages, and their addresses are never used again.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <sys/mman.h>

namespace {

/// Stands just before its block.
struct Record {
  char *Pages;
  size_t PageBytes, Size;
};

constexpr int Anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

Record &recordOf(void *Block) { return static_cast<Record *>(Block)[-1]; }

/// The block is zeroed.
void *allocate(size_t Alignment, size_t Size) {
  const size_t PageBytes = sizeof(Record) + Alignment + Size;
  auto *const Pages = static_cast<char *>(
      mmap(nullptr, PageBytes, PROT_READ | PROT_WRITE, Anonymous, -1, 0));
  if (Pages == MAP_FAILED)
    abort();
  char *Block = Pages + sizeof(Record);
  Block += -reinterpret_cast<uintptr_t>(Block) % Alignment;
  recordOf(Block) = {Pages, PageBytes, Size};
  return Block;
}

} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *memalign(size_t Alignment, size_t Size) noexcept {
  return allocate(std::max(Alignment, alignof(max_align_t)), Size);
}
void *aligned_alloc(size_t Alignment, size_t Size) noexcept {
  return memalign(Alignment, Size);
}
int posix_memalign(void **Block, size_t Alignment, size_t Size) noexcept {
  *Block = memalign(Alignment, Size);
  return 0;
}
void *malloc(size_t Size) noexcept { return memalign(1, Size); }
void *calloc(size_t Count, size_t Size) noexcept {
  return memalign(1, Count * Size);
}

size_t malloc_usable_size(void *Block) noexcept {
  return Block ? recordOf(Block).Size : 0;
}

void free(void *Block) noexcept {
  if (Block && mmap(recordOf(Block).Pages, recordOf(Block).PageBytes, PROT_NONE,
                    Anonymous | MAP_FIXED, -1, 0) == MAP_FAILED)
    abort();
}

void *realloc(void *Block, size_t Size) noexcept {
  void *const Moved = memalign(1, Size);
  if (Block)
    memcpy(Moved, Block, std::min(Size, recordOf(Block).Size));
  free(Block);
  return Moved;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
