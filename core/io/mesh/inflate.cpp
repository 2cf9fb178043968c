#include "core/io/mesh/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <vector>

namespace raygrove::inline io {

QByteArray inflateBytes(std::string_view compressed, DecompressionBudget& budget, const Progress& progress)
{
    constexpr int detectHeader = 32; // Accepts both a zlib and a gzip header.
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + detectHeader) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> streamGuard(&stream, inflateEnd);

    QByteArray bytes;
    std::vector<Bytef> chunk(std::min<size_t>(4 * compressed.size() + 256, 1 << 20));
    while (true) {
        progress.throwIfCancelled();
        const size_t inputSize = std::min<size_t>(compressed.size(), 1 << 30);
        stream.next_in = reinterpret_cast<const Bytef*>(compressed.data());
        stream.avail_in = inputSize;
        stream.next_out = chunk.data();
        stream.avail_out = chunk.size();
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw Error(parse_errors::formatDecompressionError("Deflate"));
        compressed.remove_prefix(inputSize - stream.avail_in);
        budget.consumeBytes(chunk.size() - stream.avail_out);
        bytes.append(reinterpret_cast<const char*>(chunk.data()), chunk.size() - stream.avail_out);
        if (status == Z_STREAM_END) {
            // A gzip file may be a concatenation of several streams.
            if (!compressed.starts_with(gzipSignature))
                return bytes;
            inflateReset(&stream);
        }
    }
}

} // namespace raygrove::inline io
