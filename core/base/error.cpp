#include "core/base/error.h"

namespace raygrove::inline base {

Text getCurrentErrorMessage()
{
    try {
        throw;
    } catch (const Error& error) {
        return error.message();
    } catch (const Cancelled&) {
        return Text::tr("Cancelled.");
    } catch (const std::bad_alloc&) {
        return Text::tr("There is not enough memory.");
    } catch (const std::exception& error) {
        return Text::fromLiteral(error.what());
    }
}

} // namespace raygrove::inline base
