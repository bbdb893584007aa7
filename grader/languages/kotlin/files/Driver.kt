// Reads a function's arguments and writes its result. Its own package keeps its names apart.
package grader_driver

import java.io.FileOutputStream
import java.lang.reflect.Array as Reflection
import kotlin.system.exitProcess

class Driver {
    private val input = System.`in`.readBytes()
    private var position = 0
    private val json = StringBuilder()

    /** The next argument. */
    inline fun <reified T> read(): T = read(T::class.java) as T

    fun read(type: Class<*>): Any {
        val word = nextWord()
        return when (type) {
            Int::class.java, Int::class.javaObjectType -> word.toInt()
            Long::class.java, Long::class.javaObjectType -> word.toLong()
            Double::class.java, Double::class.javaObjectType -> word.toDouble()
            Boolean::class.java, Boolean::class.javaObjectType -> word == "1"
            String::class.java -> nextText(word.toInt())
            else -> nextArray(type.componentType, word.toInt())
        }
    }

    /** Hands the result to the grader, and ends the program even if it left threads running. */
    fun finish(result: Any?) {
        write(result)
        FileOutputStream("/proc/self/fd/3").use { it.write("$json\n".toByteArray()) }
        exitProcess(0)
    }

    private fun nextWord(): String {
        var length = 0
        while (input[position + length] != SPACE) length++
        return nextText(length).also { position++ }
    }

    private fun nextText(bytes: Int) = String(input, position, bytes).also { position += bytes }

    private fun nextArray(item: Class<*>, count: Int): Any {
        val array = Reflection.newInstance(item, count)
        for (i in 0 until count) Reflection.set(array, i, read(item))
        return array
    }

    private fun write(value: Any?) {
        when {
            value == null || value is Number || value is Boolean -> json.append(value)
            value is Iterable<*> -> writeItems(value)
            value.javaClass.isArray ->
                writeItems(List(Reflection.getLength(value)) { Reflection.get(value, it) })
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

private const val SPACE: Byte = 32
