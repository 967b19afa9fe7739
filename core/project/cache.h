#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace gw {

/// Keeps the most recently used of some immutable values, up to a budget of bytes. Any thread may use it.
template <class Key>
class Cache {
public:
    explicit Cache(std::size_t budget) : m_budget(budget) {}

    /// `load()` gives a T and about how many bytes it takes. A key always stands for the same type.
    template <class T, class Load>
    std::shared_ptr<const T> get(const Key& key, Load load) {
        std::unique_lock lock(m_mutex);
        if (const auto found = m_places.find(key); found != m_places.end()) {
            m_entries.splice(m_entries.begin(), m_entries, found->second);
            return std::static_pointer_cast<const T>(found->second->value);
        }
        lock.unlock();
        auto [loaded, bytes] = load();
        auto value = std::make_shared<const T>(std::move(loaded));
        lock.lock();
        if (!m_places.contains(key))
            add({key, value, bytes + overhead});
        return value;
    }

private:
    struct Entry {
        Key key;
        std::shared_ptr<const void> value;
        std::size_t bytes;
    };
    static constexpr std::size_t overhead = 256;

    void add(Entry entry) {
        m_used += entry.bytes;
        m_entries.push_front(std::move(entry));
        m_places[m_entries.front().key] = m_entries.begin();
        for (; m_used > m_budget && m_entries.size() > 1; m_entries.pop_back()) {
            m_used -= m_entries.back().bytes;
            m_places.erase(m_entries.back().key);
        }
    }

    std::size_t m_budget;
    std::size_t m_used = 0;
    std::mutex m_mutex;
    std::list<Entry> m_entries;
    std::map<Key, typename std::list<Entry>::iterator> m_places;
};

} // namespace gw
