// Reads a function's arguments and writes its result. Its own package keeps its names apart.
package grader_driver

import java.io.FileOutputStream
import java.lang.reflect.Array as Reflection
import kotlin.system.exitProcess

class Driver {
    private val input = System.`in`.readBytes()
    private var position = 0
    private val json = StringBuilder()
    private val treeNodes = ArrayList<Any>()

    /** The next number. */
    fun count() = nextWord().toInt()

    /** The next argument. Each of `levels` is `[` for an array, or else a list. */
    @Suppress("UNCHECKED_CAST")
    fun <T> read(item: Class<*>, levels: String): T = readLevel(item, levels, 0) as T

    /** Adds text to the result. */
    fun raw(text: String) {
        json.append(text)
    }

    /** Hands the result to the grader, and ends the program even if it left threads running. */
    fun finish() {
        FileOutputStream("/proc/self/fd/3").use { it.write("$json\n".toByteArray()) }
        exitProcess(0)
    }

    private fun nextWord(): String {
        var length = 0
        while (input[position + length] != SPACE) length++
        return nextText(length).also { position++ }
    }

    private fun nextText(bytes: Int) = String(input, position, bytes).also { position += bytes }

    private fun typeAt(item: Class<*>, levels: String, level: Int): Class<*> = when {
        level == levels.length -> item
        levels[level] == '[' -> Reflection.newInstance(typeAt(item, levels, level + 1), 0).javaClass
        else -> ArrayList::class.java
    }

    private fun readLevel(item: Class<*>, levels: String, level: Int): Any? {
        if (level == levels.length) return readItem(item)
        val count = count()
        if (levels[level] != '[') return MutableList(count) { readLevel(item, levels, level + 1) }
        val array = Reflection.newInstance(typeAt(item, levels, level + 1), count)
        for (i in 0 until count) Reflection.set(array, i, readLevel(item, levels, level + 1))
        return array
    }

    private fun readItem(type: Class<*>): Any? {
        val word = nextWord()
        return when (type) {
            Int::class.java, Int::class.javaObjectType -> word.toInt()
            Long::class.java, Long::class.javaObjectType -> word.toLong()
            Double::class.java, Double::class.javaObjectType -> word.toDouble()
            Float::class.java, Float::class.javaObjectType -> word.toFloat()
            Boolean::class.java, Boolean::class.javaObjectType -> word == "1"
            Char::class.java, Char::class.javaObjectType -> nextText(word.toInt())[0]
            String::class.java -> nextText(word.toInt())
            else -> readNodes(NodeType(type), word.toInt())
        }
    }

    private fun readNodes(type: NodeType, count: Int): Any? {
        if (count < 0) return count().let { value -> treeNodes.find { type.value.get(it) == value } }
        val nodes = List(count) { type.make() }
        for ((i, node) in nodes.withIndex()) {
            type.value.set(node, count())
            for (link in type.links) {
                val next = if (type.links.size == 1) i + 1 else count()
                link.set(node, if (next == 0) null else nodes.getOrNull(next))
            }
        }
        if (type.links.size == 2) treeNodes.addAll(nodes)
        return nodes.firstOrNull()
    }

    /** Level by level, without the nulls at the end. */
    private fun valuesFrom(first: Any): List<Any?> {
        val type = NodeType(first.javaClass)
        val items = arrayListOf<Any?>(first)
        var end = 0
        var seen = 0
        var i = -1
        while (++i < items.size && seen < MOST_NODES) {
            val node = items[i] ?: continue
            for (link in type.links) items.add(link.get(node))
            items[i] = type.value.get(node)
            end = i + 1
            seen++
        }
        return items.subList(0, end)
    }

    /** Adds a value to the result. */
    fun write(value: Any?) {
        when {
            value == null || value is Number || value is Boolean -> json.append(value)
            value is Iterable<*> -> writeItems(value)
            value.javaClass.isArray ->
                writeItems(List(Reflection.getLength(value)) { Reflection.get(value, it) })
            value.javaClass.name.run { endsWith("ListNode") || endsWith("TreeNode") } ->
                writeItems(valuesFrom(value))
            else -> writeText(value.toString())
        }
    }

    private fun writeItems(items: Iterable<*>) {
        json.append('[')
        for ((i, item) in items.withIndex()) {
            if (i > 0) json.append(',')
            write(item)
        }
        json.append(']')
    }

    private fun writeText(text: String) {
        json.append('"')
        for (c in text) {
            val escaped = c < ' ' || c == '"' || c == '\\'
            if (escaped) json.append("\\u%04x".format(c.code)) else json.append(c)
        }
        json.append('"')
    }
}

/** A ListNode or a TreeNode, which may be the author's own. */
private class NodeType(private val type: Class<*>) {
    val value = field("val")
    val links =
        if (type.name.endsWith("ListNode")) listOf(field("next")) else listOf(field("left"), field("right"))
    private val shortest = type.declaredConstructors.sortedBy { it.parameterCount }[0]

    private fun field(name: String) = type.getDeclaredField(name).also { it.isAccessible = true }

    fun make(): Any =
        shortest.newInstance(*shortest.parameterTypes.map { if (it.isPrimitive) 0 else null }.toTypedArray())
}

private const val SPACE: Byte = 32
private const val MOST_NODES = 2_000_000
