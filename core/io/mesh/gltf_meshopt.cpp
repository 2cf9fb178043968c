// meshoptimizer 0.18 lacks version 1 of the attribute codec and the color filter. Both are implemented here
// from appendices A and B of the KHR_meshopt_compression specification.
#include "core/io/mesh/gltf_meshopt.h"

#include "core/io/mesh/mesh_readers.h"

#include <meshoptimizer.h>

#include <QtEndian>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace raygrove::inline io {
namespace {

void checkMeshoptStream(bool isValid)
{
    if (!isValid)
        throw Error(parse_errors::formatDecompressionError("meshopt"));
}

/// Elements are split into blocks. A block stores each byte position separately, as groups of packed deltas.
class MeshoptV1Decoder {
public:
    static constexpr uint8_t headerByte = 0xa1;

    MeshoptV1Decoder(std::span<const uint8_t> stream, size_t stride) : m_stride(stride)
    {
        const size_t tailBytes = stride + stride / 4;
        const size_t paddedTailBytes = std::max<size_t>(tailBytes, 24);
        checkMeshoptStream(stream.size() > paddedTailBytes);
        m_input = stream.subspan(1, stream.size() - 1 - paddedTailBytes);
        m_channelModes = stream.last(stride / 4);
        m_previousWords.resize(stride / 4);
        qFromLittleEndian<uint32_t>(stream.last(tailBytes).data(), stride / 4, m_previousWords.data());
    }

    void decode(size_t count, char* output)
    {
        const size_t blockSize = std::min(8192 / m_stride / groupSize * groupSize, maxBlockSize);
        for (size_t first = 0; first < count; first += blockSize)
            decodeBlock(std::min(blockSize, count - first), output + first * m_stride);
        checkMeshoptStream(m_input.empty());
    }

private:
    static constexpr size_t groupSize = 16;
    static constexpr size_t maxBlockSize = 256;
    using BytePlane = std::array<uint8_t, maxBlockSize>;

    std::span<const uint8_t> readBytes(size_t count)
    {
        checkMeshoptStream(count <= m_input.size());
        return std::exchange(m_input, m_input.subspan(count)).first(count);
    }

    static unsigned getBitPair(std::span<const uint8_t> bytes, size_t index)
    {
        return bytes[index / 4] >> (index % 4 * 2) & 3;
    }

    void readGroup(unsigned bitCount, uint8_t* deltas)
    {
        const std::span packed = readBytes(groupSize * bitCount / 8);
        const unsigned sentinel = (1U << bitCount) - 1;
        for (size_t index = 0; index < groupSize && bitCount > 0; ++index) {
            const size_t bitOffset = index * bitCount;
            const size_t shift = bitCount == 1 ? bitOffset % 8 : 8 - bitCount - bitOffset % 8;
            const unsigned delta = packed[bitOffset / 8] >> shift & sentinel;
            deltas[index] = delta == sentinel && bitCount < 8 ? readBytes(1)[0] : delta;
        }
    }

    BytePlane readBytePlane(unsigned controlMode, size_t count)
    {
        BytePlane deltas{};
        if (controlMode == 3)
            std::ranges::copy(readBytes(count), deltas.begin());
        if (controlMode >= 2)
            return deltas;
        static constexpr std::array<unsigned, 5> bitCounts{0, 1, 2, 4, 8};
        const size_t groupCount = (count + groupSize - 1) / groupSize;
        const std::span groupModes = readBytes((groupCount + 3) / 4);
        for (size_t group = 0; group < groupCount; ++group)
            readGroup(bitCounts[controlMode + getBitPair(groupModes, group)], &deltas[group * groupSize]);
        return deltas;
    }

    /// Channel modes 0 and 1 add zigzag-encoded deltas of 8 and 16 bits. Mode 2 applies a rotated XOR.
    static uint32_t applyDelta(uint32_t previous, uint32_t delta, uint8_t channelMode)
    {
        if (channelMode % 16 == 2)
            return previous ^ std::rotr(delta, channelMode / 16);
        checkMeshoptStream(channelMode < 2);
        const unsigned bitCount = 8U << channelMode;
        const uint32_t mask = (1U << bitCount) - 1;
        uint32_t word = 0;
        for (unsigned shift = 0; shift < 32; shift += bitCount) {
            const uint32_t zigzag = delta >> shift & mask;
            word |= (((previous >> shift) + ((zigzag >> 1) ^ -(zigzag & 1))) & mask) << shift;
        }
        return word;
    }

    void decodeBlock(size_t count, char* output)
    {
        const std::span controlModes = readBytes(m_stride / 4);
        for (size_t channel = 0; channel < m_stride / 4; ++channel) {
            std::array<BytePlane, 4> planes{};
            for (size_t byte = 0; byte < 4; ++byte)
                planes[byte] = readBytePlane(getBitPair(controlModes, 4 * channel + byte), count);
            uint32_t& word = m_previousWords[channel];
            for (size_t element = 0; element < count; ++element) {
                uint32_t delta = 0;
                for (size_t byte = 0; byte < 4; ++byte)
                    delta |= uint32_t{planes[byte][element]} << 8 * byte;
                word = applyDelta(word, delta, m_channelModes[channel]);
                qToLittleEndian(word, output + element * m_stride + 4 * channel);
            }
        }
    }

    size_t m_stride;
    std::span<const uint8_t> m_input, m_channelModes;
    std::vector<uint32_t> m_previousWords; ///< The previous element, initially the stream's baseline.
};

/// Converts YCoCg to RGB. The highest set bit of the fourth component marks the precision.
template <class Unsigned>
void decodeColorFilter(char* data, size_t count)
{
    using Signed = std::make_signed_t<Unsigned>;
    constexpr float outputRange = std::numeric_limits<Unsigned>::max();
    for (std::array<Unsigned, 4> color; count-- > 0; data += sizeof(color)) {
        qFromLittleEndian<Unsigned>(data, 4, color.data());
        const int range = (1 << std::max<int>(std::bit_width(color[3]), 1)) - 1;
        const auto orange = static_cast<Signed>(color[1]);
        const auto green = static_cast<Signed>(color[2]);
        const int alpha = color[3] & range >> 1;
        const std::array channels{color[0] + orange - green, color[0] + green, color[0] - orange - green,
                                  alpha << 1 | (alpha & 1)};
        std::ranges::transform(channels, color.begin(), [&](int channel) {
            return static_cast<Unsigned>(std::lround(std::clamp(channel, 0, range) * outputRange / range));
        });
        qToLittleEndian<Unsigned>(color.data(), 4, data);
    }
}

void applyMeshoptFilter(char* data, const MeshoptLayout& layout)
{
    const auto& [count, stride, mode, filter] = layout;
    const bool hasFourComponents = stride == 4 || stride == 8;
    if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(data, count, stride);
    else if (filter == "OCTAHEDRAL" && hasFourComponents)
        meshopt_decodeFilterOct(data, count, stride);
    else if (filter == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (filter == "COLOR" && hasFourComponents)
        (stride == 4 ? decodeColorFilter<uint8_t> : decodeColorFilter<uint16_t>)(data, count);
    else
        checkMeshoptStream(filter == "NONE");
}

} // namespace

QByteArray decodeMeshopt(std::span<const uint8_t> stream, const MeshoptLayout& layout)
{
    const auto& [count, stride, mode, filter] = layout;
    QByteArray decoded(count * stride, Qt::Uninitialized);
    if (mode == "ATTRIBUTES") {
        checkMeshoptStream(stride > 0 && stride <= 256 && stride % 4 == 0 && !stream.empty());
        if (stream[0] == MeshoptV1Decoder::headerByte)
            MeshoptV1Decoder(stream, stride).decode(count, decoded.data());
        else
            checkMeshoptStream(
                meshopt_decodeVertexBuffer(decoded.data(), count, stride, stream.data(), stream.size()) == 0);
        applyMeshoptFilter(decoded.data(), layout);
        return decoded;
    }
    checkMeshoptStream((stride == 2 || stride == 4) && filter == "NONE" &&
                       (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0)));
    checkMeshoptStream(
        (mode == "INDICES"
             ? meshopt_decodeIndexSequence(decoded.data(), count, stride, stream.data(), stream.size())
             : meshopt_decodeIndexBuffer(decoded.data(), count, stride, stream.data(), stream.size())) == 0);
    return decoded;
}

} // namespace raygrove::inline io
